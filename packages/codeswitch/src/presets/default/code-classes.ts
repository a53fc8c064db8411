import type { TaskOptions } from '@glosskit/core';
import { bioTransitions, KeyedItems, KeyedScorer, type Crf, type CrfData } from '@glosskit/crf';
import { zeros } from '../../features/feature.js';
import { keyOf } from '../../features/keys.js';
import { describeRuns } from '../../features/runs.js';
import type { Word } from '../../features/words.js';
import { OUTSIDE } from '../../model.js';
import { indexOf } from '../../scheme-index.js';
import type { Scheme } from '../../scheme.js';
import type { DescribedExample } from './languages.js';

/** The code classes that a token of each language may have. */
function choicesOf({ labels, states }: Scheme): string[][] {
  return labels.language.map((language) =>
    states.filter((state) => state.language === language).map(({ codeClass }) => codeClass),
  );
}

const hasClass = (choices: readonly string[]): boolean =>
  choices.some((label) => label !== OUTSIDE);

/** Learns from the sentences that were annotated for code class, given their languages. */
export async function trainCodeClasses(
  examples: readonly DescribedExample[],
  scheme: Scheme,
  task: TaskOptions,
): Promise<CrfData | undefined> {
  if (!hasClass(scheme.labels.codeClass)) return undefined;
  const choices = choicesOf(scheme);
  const embedded = new Set(scheme.labels.language.filter((_, index) => hasClass(choices[index])));
  const items = new KeyedItems();
  const labels: string[][] = [];
  for (const { words, language, codeClass } of examples) {
    if (!codeClass) continue;
    const isInRun = language.map((own) => embedded.has(own));
    describeRuns(items, words, language, isInRun);
    labels.push(codeClass);
  }
  const options = {
    labels: scheme.labels.codeClass,
    allowTransition: bioTransitions,
    l2: 3,
    tolerance: 1e-3,
  };
  return (await items.train(labels, { ...options, ...task })).model.toData();
}

/**
 * Classes the runs of the likeliest languages. A token's probabilities are then a mixture over its
 * languages; for those that were not the likeliest, every class that they allow is as likely.
 */
export class CodeClassScorer {
  private readonly scorer: KeyedScorer;
  private readonly isEmbedded: boolean[];
  /** For each language: the share of its states that have each class. */
  private readonly even: number[][];

  constructor(
    private readonly crf: Crf,
    private readonly scheme: Scheme,
  ) {
    this.scorer = new KeyedScorer([crf], keyOf);
    const choices = choicesOf(scheme);
    this.isEmbedded = choices.map(hasClass);
    this.even = choices.map((own) =>
      crf.labels.map((label) => own.filter((each) => each === label).length / own.length),
    );
  }

  score(
    words: readonly Word[],
    rows: readonly number[][],
    entities?: readonly string[],
  ): number[][] {
    const width = this.crf.labels.length;
    const likeliest = this.likeliestLanguages(rows, entities);
    const given = this.classRuns(words, likeliest);
    let next = 0;
    return rows.map((row, at) => {
      const isClassed = at === given?.positions.at(next);
      const first = isClassed ? next++ * width : 0;
      const mixture = zeros(width);
      for (let language = 0; language < row.length; language++) {
        const isGiven = isClassed && language === likeliest[at];
        const even = this.even[language];
        for (let label = 0; label < width; label++)
          mixture[label] +=
            row[language] * (isGiven ? given.marginals[first + label] : even[label]);
      }
      return mixture;
    });
  }

  /** Each token's likeliest language among those that agree with its entity label. */
  private likeliestLanguages(rows: readonly number[][], entities?: readonly string[]): number[] {
    const { statesByEntity, places } = indexOf(this.scheme);
    return rows.map((row, at) => {
      let best = -1;
      for (const state of statesByEntity.get(entities?.[at]) ?? []) {
        const language = places.language[state];
        if (best < 0 || row[language] > row[best]) best = language;
      }
      return Math.max(0, best);
    });
  }

  /** The marginals of the classes in the runs and at their edges, if there is a run. */
  private classRuns(
    words: readonly Word[],
    likeliest: readonly number[],
  ): { positions: number[]; marginals: Float64Array } | undefined {
    const { scorer, crf, even, scheme } = this;
    const isInRun = likeliest.map((language) => this.isEmbedded[language]);
    if (!isInRun.includes(true)) return undefined;
    const languages = likeliest.map((language) => scheme.labels.language[language]);
    // Outside a run there is one class to have, so one token can stand for all between two runs.
    const positions: number[] = [];
    for (let at = 0; at < words.length; at++)
      if (at === 0 || isInRun[at] || isInRun[at - 1]) positions.push(at);
    scorer.begin(positions.length);
    describeRuns(scorer, words, languages, isInRun, positions);
    const [scores] = scorer.finish();
    let cell = 0;
    for (const at of positions) {
      const allowed = even[likeliest[at]];
      for (let label = 0; label < allowed.length; label++, cell++)
        if (allowed[label] === 0) scores[cell] = -Infinity;
    }
    return { positions, marginals: crf.inferFromScores(scores).allMarginals };
  }
}
