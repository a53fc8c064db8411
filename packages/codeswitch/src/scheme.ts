import { GlosskitError } from '@glosskit/core';
import { goldLayers } from './gold.js';
import { OUTSIDE, perLayer, type Labels, type Layer, type Sentence } from './model.js';

const MOST_STATES = 200;

/** A corpus's labels and how its layers agree. Plain data, which a model stores. */
export interface Scheme {
  /** The order of each layer's scores. A span layer starts with `O`, and may have nothing else. */
  labels: Record<Layer, string[]>;
  /** The combinations that a token may have. */
  states: Labels[];
}

export function schemeOf(combinations: readonly Labels[]): Scheme {
  const byKey = new Map(combinations.map((state) => [JSON.stringify(state), state]));
  if (byKey.size > MOST_STATES) {
    throw new GlosskitError({
      code: 'too-many-labels',
      message: `There are ${byKey.size} combinations of labels; the limit is ${MOST_STATES}.`,
      remedy: 'Check that the labels are in the right column, or merge rare ones.',
    });
  }
  const states = [...byKey].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, state]) => state);
  const labels = perLayer((layer) => {
    const used = states.map((state) => state[layer]).sort();
    return [...new Set(layer === 'language' ? used : [OUTSIDE, ...used])];
  });
  return { labels, states };
}

/** A span may start or continue wherever its class was seen. */
function bothEnds(label: string): string[] {
  return label === OUTSIDE ? [label] : [`B${label.slice(1)}`, `I${label.slice(1)}`];
}

/** Finds the labels of a corpus, and which span labels go with which language. */
export function learnScheme(sentences: readonly Sentence[]): Scheme {
  const seen = new Map<string, Record<Layer, Set<string>>>();
  for (const gold of goldLayers(sentences)) {
    gold.language?.forEach((language, position) => {
      const labels = seen.get(language) ?? perLayer(() => new Set<string>());
      seen.set(language, labels);
      if (gold.entity) labels.entity.add(gold.entity[position]);
      if (gold.codeClass) labels.codeClass.add(gold.codeClass[position]);
    });
  }
  if (seen.size === 0) {
    throw new GlosskitError({
      code: 'no-labels',
      message: 'No sentence has a language for each of its tokens.',
      remedy: 'Give labelled text, or a text or word list of each language.',
    });
  }
  const choices = (labels: Set<string>): string[] =>
    labels.size === 0 ? [OUTSIDE] : [...labels].slice(0, MOST_STATES).flatMap(bothEnds);
  return schemeOf(
    [...seen].flatMap(([language, labels]) =>
      choices(labels.entity).flatMap((entity) =>
        choices(labels.codeClass).map((codeClass) => ({ language, entity, codeClass })),
      ),
    ),
  );
}

/** Allows whatever any of the schemes allows. */
export function mergeSchemes(schemes: readonly Scheme[]): Scheme {
  const states = schemes.flatMap((scheme) => scheme.states);
  return schemeOf(states.map((state) => perLayer((layer) => state[layer])));
}
