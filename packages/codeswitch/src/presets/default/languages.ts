import type { TaskOptions } from '@glosskit/core';
import { trainCrf, type Crf, type CrfData, type Posterior } from '@glosskit/crf';
import type { EntityGuess } from '../../entity-choice.js';
import { contextFeatures } from '../../features/context.js';
import type { Word } from '../../features/words.js';
import type { Scheme } from '../../scheme.js';
import type { Example } from '../preset.js';

export interface DescribedExample extends Example {
  words: Word[];
}

/** Whether a CRF's states tell the classes of named entities apart, or give only their bounds. */
export type Detail = 'bounds' | 'classes';

/** Rarer features would double the model's size and add nothing. */
const FEWEST_OCCURRENCES: Record<Detail, number> = { bounds: 2, classes: 4 };

/** A state is `B`, `I` or `O`, then the token's language, then perhaps a tab and an entity class. */
function stateOf(language: string, entity: string, detail: Detail): string {
  const entityClass = detail === 'classes' ? entity.slice(2) : '';
  return entity[0] + language + (entityClass && `\t${entityClass}`);
}

const languageOf = (state: string): string => state.slice(1).split('\t')[0];
const classOf = (state: string): string => state.split('\t').at(1) ?? '';

const mayFollow = (from: string | null, to: string | null): boolean =>
  !to?.startsWith('I') || (from !== null && !from.startsWith('O') && classOf(from) === classOf(to));

export function statesOf(scheme: Scheme, detail: Detail): string[] {
  const states = scheme.states.map(({ language, entity }) => stateOf(language, entity, detail));
  return [...new Set(states)];
}

/** Learns languages and named entities together. */
export async function trainLanguages(
  examples: readonly DescribedExample[],
  scheme: Scheme,
  detail: Detail,
  task: TaskOptions,
): Promise<CrfData> {
  const labels = statesOf(scheme, detail);
  function* sequences() {
    for (const { words, language, entity } of examples) {
      const states = language.map((own, at) =>
        entity
          ? stateOf(own, entity[at], detail)
          : labels.filter((state) => languageOf(state) === own),
      );
      yield { items: contextFeatures(words), labels: states };
    }
  }
  const options = {
    labels,
    allowTransition: mayFollow,
    l2: 1.5,
    states: 'all',
    minCount: FEWEST_OCCURRENCES[detail],
    tolerance: 3e-3,
  } as const;
  return (await trainCrf(sequences(), { ...options, ...task })).model.toData();
}

/** What one CRF made of a sentence. */
export interface Opinion {
  crf: Crf;
  posterior: Posterior;
}

/** Each token's mean probability of each of the scheme's languages. */
export function scoreLanguages(opinions: readonly Opinion[], { labels }: Scheme): number[][] {
  const { length } = opinions[0].posterior;
  const rows = Array.from({ length }, () => labels.language.map(() => 0));
  for (const { crf, posterior } of opinions) {
    const places = crf.labels.map((state) => labels.language.indexOf(languageOf(state)));
    rows.forEach((row, position) =>
      posterior
        .marginals(position)
        .forEach((probability, state) => (row[places[state]] += probability / opinions.length)),
    );
  }
  return rows;
}

const LEAST_PROBABILITY = 0.005;
const LONGEST_ENTITY = 30;

/** The stretches that may be a named entity. Their label is empty if the CRF knows only bounds. */
export function* entityCandidates({ crf, posterior }: Opinion): Generator<EntityGuess> {
  const starts = crf.labels.filter((state) => state.startsWith('B'));
  for (const label of new Set(starts.map(classOf))) {
    const [begins, continues] = ['B', 'I'].map((place) =>
      crf.labels.filter((state) => state.startsWith(place) && classOf(state) === label),
    );
    for (let from = 0; from < posterior.length; from++) {
      const states = [begins];
      let reaching = posterior.spanProbability(from, states);
      for (let to = from + 1; reaching > LEAST_PROBABILITY; to++) {
        states.push(continues);
        const mayGrow = to < posterior.length && to - from < LONGEST_ENTITY;
        const passing = mayGrow ? posterior.spanProbability(from, states) : 0;
        const probability = reaching - passing;
        if (probability > LEAST_PROBABILITY) yield { from, to, label, probability };
        reaching = passing;
      }
    }
  }
}
