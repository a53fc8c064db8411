import type { TaskOptions } from '@glosskit/core';
import { bioTransitions, trainCrf, type Crf, type CrfData } from '@glosskit/crf';
import { sum } from '../../features/feature.js';
import { runFeatures } from '../../features/runs.js';
import type { Word } from '../../features/words.js';
import { OUTSIDE } from '../../model.js';
import type { Scheme } from '../../scheme.js';
import { marginalsOf } from '../marginals.js';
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
  function* sequences() {
    for (const { words, language, codeClass } of examples) {
      const isInRun = language.map((own) => embedded.has(own));
      if (codeClass) yield { items: runFeatures(words, language, isInRun), labels: codeClass };
    }
  }
  const options = {
    labels: scheme.labels.codeClass,
    allowTransition: bioTransitions,
    l2: 3,
    tolerance: 1e-3,
  };
  return (await trainCrf(sequences(), { ...options, ...task })).model.toData();
}

/** Each token's likeliest language among those that agree with its entity label. */
function likeliestLanguages(
  languageScores: readonly number[][],
  entities: readonly string[] | undefined,
  { labels, states }: Scheme,
): number[] {
  return languageScores.map((row, at) => {
    const agreeing = states
      .filter(({ entity }) => entity === (entities?.[at] ?? entity))
      .map(({ language }) => labels.language.indexOf(language));
    return agreeing.reduce((best, each) => (row[each] > row[best] ? each : best), agreeing[0] ?? 0);
  });
}

/**
 * Classes the runs of the likeliest languages. A token's probabilities are then a mixture over its
 * languages; for those that were not the likeliest, every class that they allow is as likely.
 */
export function scoreCodeClasses(
  crf: Crf,
  words: readonly Word[],
  languageScores: readonly number[][],
  entities: readonly string[] | undefined,
  scheme: Scheme,
): number[][] {
  const choices = choicesOf(scheme);
  const likeliest = likeliestLanguages(languageScores, entities, scheme);
  const allowed = likeliest.map((index) => choices[index]);
  const languages = likeliest.map((index) => scheme.labels.language[index]);
  const given = marginalsOf(crf, runFeatures(words, languages, allowed.map(hasClass)), allowed);
  const even = choices.map((own) =>
    crf.labels.map((label) => own.filter((each) => each === label).length / own.length),
  );
  return languageScores.map((row, at) =>
    crf.labels.map((_, label) =>
      sum(
        row.map(
          (probability, language) =>
            probability * (language === likeliest[at] ? given[at] : even[language])[label],
        ),
      ),
    ),
  );
}
