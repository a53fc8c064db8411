import type { Pause } from '@glosskit/core';
import { trainCrf, type Crf } from '@glosskit/crf';
import { scaled, type Feature } from './feature.js';
import type { Lexicon } from './lexicon.js';
import { LINE_EDGE, capitalisation, type Usage } from './usage.js';

const FOLDS = 3;
const FEWEST_EXAMPLES = 100;

function companyFeatures(
  usage: Usage,
  usualLabel: (word: string) => string | undefined,
): Feature[] {
  const seen = new Set<string>();
  usage.neighbours.forEach(({ folded, case: wordCase }, index) => {
    const side = index % 2 === 0 ? '<' : '>';
    seen.add(`${side}w=${folded}`).add(`${side}${wordCase},${usualLabel(folded)}`);
  });
  return [`capitals=${capitalisation(usage)}`, ...scaled(2 / Math.sqrt(seen.size), [...seen])];
}

/**
 * Guesses each word's label from the company that it keeps in unlabelled text, learning from the
 * words that the labelled text also has. No word's own label goes into its guess, so the guesses
 * are as good in training as they will be later. A word list has no company, and gets no guesses.
 */
export async function guessFromCompany(
  usages: readonly [word: string, usage: Usage][],
  lexicon: Lexicon,
  pause: Pause,
): Promise<string[]> {
  const labels = new Map(usages.map(([word]) => [word, lexicon.usualLabel(word)]));
  const itemsOf = (usage: Usage) => [companyFeatures(usage, (word) => labels.get(word))];
  const hasCompany = ({ neighbours }: Usage) => neighbours.some((each) => each !== LINE_EDGE);
  const examples = usages.flatMap(([word, usage], index) => {
    const label = labels.get(word);
    return label && hasCompany(usage) ? { index, items: itemsOf(usage), labels: [label] } : [];
  });
  if (examples.length < FEWEST_EXAMPLES) return usages.map(() => '');

  const models: Crf[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const others = examples.filter(({ index }) => index % FOLDS !== fold);
    models.push((await trainCrf(others, { l2: 0.3, tolerance: 1e-2 })).model);
  }
  const guesses: string[] = [];
  for (const [index, [, usage]] of usages.entries()) {
    if (index % 1000 === 0) await pause();
    guesses.push(hasCompany(usage) ? models[index % FOLDS].tag(itemsOf(usage))[0] : '');
  }
  return guesses;
}
