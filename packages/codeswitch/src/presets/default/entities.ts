import type { TaskOptions } from '@glosskit/core';
import { trainCrf, type Crf, type CrfData } from '@glosskit/crf';
import { bioSpans } from '@glosskit/metrics';
import { Counter } from '../../counter.js';
import type { EntityGuess } from '../../entity-choice.js';
import { entityFeatures } from '../../features/entities.js';
import { sum } from '../../features/feature.js';
import type { Word } from '../../features/words.js';
import type { Scheme } from '../../scheme.js';
import { marginalsOf } from '../marginals.js';
import { entityCandidates, type DescribedExample, type Opinion } from './languages.js';

/** Learns the class of a whole entity: a CRF over one position is logistic regression. */
export async function trainEntityClasses(
  examples: readonly DescribedExample[],
  task: TaskOptions,
): Promise<CrfData | undefined> {
  const entities = examples.flatMap(({ words, entity = [] }) =>
    bioSpans(entity).map(({ label, from, to }) => ({
      items: [entityFeatures(words, from, to)],
      labels: [label],
    })),
  );
  if (entities.length === 0) return undefined;
  return (
    await trainCrf(entities, { l2: 0.7, states: 'all', tolerance: 1e-3, ...task })
  ).model.toData();
}

/** The say in an entity's class of a CRF that has classes. The classifier has the rest. */
const CRF_SHARE = 0.4;

/** Pools the CRFs' candidates, and shares each one's probability among the classes. */
export function guessEntities(
  classifier: Crf,
  words: readonly Word[],
  opinions: readonly Opinion[],
): EntityGuess[] {
  const stretches = new Map<string, { from: number; to: number; byClass: Counter<string> }>();
  for (const opinion of opinions) {
    for (const { from, to, label, probability } of entityCandidates(opinion)) {
      const stretch = stretches.get(`${from} ${to}`) ?? { from, to, byClass: new Counter() };
      stretches.set(`${from} ${to}`, stretch);
      stretch.byClass.add(label, probability / opinions.length);
    }
  }
  return [...stretches.values()].flatMap(({ from, to, byClass }) => {
    const [shares] = marginalsOf(classifier, [entityFeatures(words, from, to)]);
    const total = byClass.total();
    byClass.delete('');
    const classed = byClass.total();
    return classifier.labels.map((label, index) => {
      const byCrf = classed > 0 ? (byClass.get(label) ?? 0) / classed : shares[index];
      const share = CRF_SHARE * byCrf + (1 - CRF_SHARE) * shares[index];
      return { from, to, label, probability: total * share };
    });
  });
}

/** Adds the guesses up by token. */
export function scoreEntities(
  guesses: readonly EntityGuess[],
  length: number,
  { labels }: Scheme,
): number[][] {
  const rows = Array.from({ length }, () => labels.entity.map(() => 0));
  for (const { from, to, label, probability } of guesses) {
    for (let at = from; at < to; at++)
      rows[at][labels.entity.indexOf(`${at === from ? 'B' : 'I'}-${label}`)] += probability;
  }
  for (const row of rows) row[0] = Math.max(0, 1 - sum(row));
  return rows;
}
