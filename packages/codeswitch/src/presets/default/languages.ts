import { trainCrf, type Crf, type CrfData, type Posterior } from '@glosskit/crf';
import type { TaskOptions } from '@glosskit/igt-format';
import { contextFeatures } from '../../features/context.js';
import type { Word } from '../../features/words.js';
import type { Scheme } from '../../scheme.js';
import type { Example } from '../preset.js';

export interface DescribedExample extends Example {
  words: Word[];
}

/** A state is `B`, `I` or `O`, for the token's place in a named entity, and then its language. */
const stateOf = (language: string, entity: string): string => entity[0] + language;

const mayFollow = (from: string | null, to: string | null): boolean =>
  !to?.startsWith('I') || (from !== null && !from.startsWith('O'));

/**
 * Learns languages and the bounds of named entities together. Classes come later: here they would
 * split the evidence that a word is a name at all.
 */
export async function trainLanguages(
  examples: readonly DescribedExample[],
  scheme: Scheme,
  task: TaskOptions,
): Promise<CrfData> {
  const labels = [
    ...new Set(scheme.states.map(({ language, entity }) => stateOf(language, entity))),
  ];
  function* sequences() {
    for (const { words, language, entity } of examples) {
      const states = language.map((own, at) =>
        entity ? stateOf(own, entity[at]) : labels.filter((state) => state.slice(1) === own),
      );
      yield { items: contextFeatures(words), labels: states };
    }
  }
  const options = {
    labels,
    allowTransition: mayFollow,
    l2: 1.5,
    states: 'all',
    tolerance: 1e-3,
  } as const;
  return (await trainCrf(sequences(), { ...options, ...task })).model.toData();
}

/** Each token's probability of each of the scheme's languages. */
export function scoreLanguages(crf: Crf, posterior: Posterior, { labels }: Scheme): number[][] {
  const places = crf.labels.map((state) => labels.language.indexOf(state.slice(1)));
  return Array.from({ length: posterior.length }, (_, position) => {
    const row = labels.language.map(() => 0);
    posterior
      .marginals(position)
      .forEach((probability, state) => (row[places[state]] += probability));
    return row;
  });
}

const LEAST_PROBABILITY = 0.005;
const LONGEST_ENTITY = 30;

/** The stretches that may be a named entity, each with the probability that exactly it is one. */
export function* entityCandidates(
  crf: Crf,
  posterior: Posterior,
): Generator<{ from: number; to: number; probability: number }> {
  const [begins, continues] = ['B', 'I'].map((place) =>
    crf.labels.filter((state) => state.startsWith(place)),
  );
  for (let from = 0; from < posterior.length; from++) {
    const states = [begins];
    let reaching = posterior.spanProbability(from, states);
    for (let to = from + 1; reaching > LEAST_PROBABILITY; to++) {
      states.push(continues);
      const mayGrow = to < posterior.length && to - from < LONGEST_ENTITY;
      const passing = mayGrow ? posterior.spanProbability(from, states) : 0;
      const probability = reaching - passing;
      if (probability > LEAST_PROBABILITY) yield { from, to, probability };
      reaching = passing;
    }
  }
}
