import type { TaskOptions } from '@glosskit/core';
import { KeyedItems, KeyedScorer, type Crf, type CrfData, type Posterior } from '@glosskit/crf';
import { bioSpans } from '@glosskit/metrics';
import type { EntityGuess } from '../../entity-choice.js';
import { describeEntity } from '../../features/entities.js';
import { sum, zeros } from '../../features/feature.js';
import { keyOf } from '../../features/keys.js';
import type { Word } from '../../features/words.js';
import type { Scheme } from '../../scheme.js';
import type { DescribedExample, LanguageReader } from './languages.js';

/** Learns the class of a whole entity: a CRF over one position is logistic regression. */
export async function trainEntityClasses(
  examples: readonly DescribedExample[],
  task: TaskOptions,
): Promise<CrfData | undefined> {
  const items = new KeyedItems();
  const labels = examples.flatMap(({ words, entity = [] }) =>
    bioSpans(entity).map(({ label, from, to }) => {
      describeEntity(items, words, from, to);
      return [label];
    }),
  );
  if (labels.length === 0) return undefined;
  const options = { l2: 0.7, states: 'all', tolerance: 1e-3, ...task } as const;
  return (await items.train(labels, options)).model.toData();
}

/** The say in an entity's class of a CRF that has classes. The classifier has the rest. */
const CRF_SHARE = 0.4;

interface Stretch {
  from: number;
  to: number;
  probability: number;
  /** What the CRF with classes gives to each of the classifier's labels. */
  byClass: number[];
}

/** Half of all stretches are less likely than this, and so are hardly ever chosen. */
const UNLIKELY = 0.05;

const needsClassifier = ({ probability, byClass }: Stretch): boolean =>
  probability >= UNLIKELY || sum(byClass) === 0;

function softmax(scores: Float64Array, first: number, count: number): number[] {
  let highest = -Infinity;
  for (let i = 0; i < count; i++) highest = Math.max(highest, scores[first + i]);
  const shares = zeros(count);
  for (let i = 0; i < count; i++) shares[i] = Math.exp(scores[first + i] - highest);
  const total = sum(shares);
  for (let i = 0; i < count; i++) shares[i] /= total;
  return shares;
}

export class EntityScorer {
  private readonly scorer: KeyedScorer;
  /** For each class: the places of its `B-` and `I-` labels in the scheme. */
  private readonly places: Map<string, number[]>;

  constructor(
    private readonly classifier: Crf,
    private readonly readers: readonly LanguageReader[],
    private readonly scheme: Scheme,
  ) {
    this.scorer = new KeyedScorer([classifier], keyOf);
    const placesOf = (label: string) =>
      ['B', 'I'].map((end) => scheme.labels.entity.indexOf(`${end}-${label}`));
    this.places = new Map(classifier.labels.map((label) => [label, placesOf(label)]));
  }

  /** Pools the CRFs' candidates, and shares each one's probability among the classes. */
  guess(words: readonly Word[], posteriors: readonly Posterior[]): EntityGuess[] {
    const { scorer } = this;
    const { labels } = this.classifier;
    const stretches = this.pool(posteriors, words.length);
    if (stretches.length === 0) return [];
    const classified = stretches.filter(needsClassifier);
    scorer.begin(classified.length);
    for (const { from, to } of classified) describeEntity(scorer, words, from, to);
    const [scores] = scorer.finish();
    const guesses: EntityGuess[] = [];
    let next = 0;
    for (const stretch of stretches) {
      const { from, to, probability, byClass } = stretch;
      const classed = sum(byClass);
      const shares =
        stretch === classified.at(next)
          ? softmax(scores, next++ * labels.length, labels.length)
          : undefined;
      for (let index = 0; index < labels.length; index++) {
        const byCrf = byClass[index] / classed;
        let share = shares ? shares[index] : byCrf;
        if (classed > 0) share += CRF_SHARE * (byCrf - share);
        guesses.push({ from, to, label: labels[index], probability: probability * share });
      }
    }
    return guesses;
  }

  /** Adds the guesses up by token. */
  byToken(guesses: readonly EntityGuess[], length: number): number[][] {
    const rows: number[][] = [];
    while (rows.length < length) rows.push(zeros(this.scheme.labels.entity.length));
    for (const { from, to, label, probability } of guesses) {
      const places = this.places.get(label) ?? [];
      for (let at = from; at < to; at++) rows[at][places[at === from ? 0 : 1]] += probability;
    }
    for (const row of rows) row[0] = Math.max(0, 1 - sum(row));
    return rows;
  }

  private pool(posteriors: readonly Posterior[], length: number): Stretch[] {
    const { readers } = this;
    const { labels } = this.classifier;
    const stretches = new Map<number, Stretch>();
    readers.forEach((reader, index) =>
      reader.findEntities(posteriors[index], (from, to, label, probability) => {
        let stretch = stretches.get(from * length + to);
        if (!stretch) {
          stretch = { from, to, probability: 0, byClass: zeros(labels.length) };
          stretches.set(from * length + to, stretch);
        }
        stretch.probability += probability / readers.length;
        const place = labels.indexOf(label);
        if (place >= 0) stretch.byClass[place] += probability;
      }),
    );
    return [...stretches.values()];
  }
}
