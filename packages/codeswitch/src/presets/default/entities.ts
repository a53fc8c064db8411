import { trainCrf, type Crf, type CrfData } from '@glosskit/crf';
import type { TaskOptions } from '@glosskit/igt-format';
import { bioSpans } from '@glosskit/metrics';
import { entityFeatures } from '../../features/entities.js';
import { sum } from '../../features/feature.js';
import type { Word } from '../../features/words.js';
import type { Scheme } from '../../scheme.js';
import { marginalsOf } from '../marginals.js';
import type { DescribedExample } from './languages.js';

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

/** Shares each candidate's probability among the classes, and adds it up by token. */
export function scoreEntities(
  classifier: Crf,
  words: readonly Word[],
  candidates: Iterable<{ from: number; to: number; probability: number }>,
  { labels }: Scheme,
): number[][] {
  const rows = words.map(() => labels.entity.map(() => 0));
  for (const { from, to, probability } of candidates) {
    const [shares] = marginalsOf(classifier, [entityFeatures(words, from, to)]);
    classifier.labels.forEach((name, index) => {
      for (let at = from; at < to; at++) {
        rows[at][labels.entity.indexOf(`${at === from ? 'B' : 'I'}-${name}`)] +=
          probability * shares[index];
      }
    });
  }
  for (const row of rows) row[0] = Math.max(0, 1 - sum(row));
  return rows;
}
