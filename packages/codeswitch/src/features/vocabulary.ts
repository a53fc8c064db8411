import type { Pause } from '@glosskit/core';
import { guessFromCompany } from './company.js';
import { bin, prefixed } from './feature.js';
import type { Evidence, Lexicon } from './lexicon.js';
import { NameCollector, type NameProfiles } from './names.js';
import { findKin, findStem, findWord } from './sorted-words.js';
import { caseOf, fold } from './spelling.js';
import { capitalisation, collectUsage } from './usage.js';

/** What a model keeps of one unlabelled text or word list. The arrays run in parallel. */
export interface Vocabulary {
  /** Folded and sorted. */
  words: string[];
  frequencies: Uint8Array;
  capitals: Uint8Array;
  /** Places in `guessNames`. */
  guesses: Uint8Array;
  guessNames: string[];
  /** Absent if it has next to no capitalised words. */
  names?: NameProfiles;
}

export async function learnVocabulary(
  text: string,
  lexicon: Lexicon,
  pause: Pause,
): Promise<Vocabulary> {
  const names = new NameCollector();
  const usage = await collectUsage(text, pause, (token) => names.add(token));
  const usages = [...usage].sort(([a], [b]) => (a < b ? -1 : 1));
  const guesses = await guessFromCompany(usages, lexicon, pause);
  const guessNames = [...new Set(guesses)];
  return {
    words: usages.map(([word]) => word),
    frequencies: Uint8Array.from(usages, ([, { count }]) => bin(Math.sqrt(count) - 1)),
    capitals: Uint8Array.from(usages, ([, each]) => capitalisation(each)),
    guesses: Uint8Array.from(guesses, (guess) => guessNames.indexOf(guess)),
    guessNames,
    names: names.finish(),
  };
}

/** Whether and how a vocabulary has a word, its stem or its kin. `name` tells its features from another's. */
export function lookUp(
  vocabulary: Vocabulary,
  name: string,
  word: string,
  guess: string,
): Evidence {
  const wordCase = caseOf(word);
  if (wordCase === 'none') return { features: [], summary: [], classFeatures: [] };
  const { words, frequencies, capitals, guesses, guessNames } = vocabulary;
  const folded = fold(word);
  const profile = (index?: number) => (index === undefined ? 'none' : capitals[index]);
  const company = (index?: number) => (index === undefined ? 'none' : guessNames[guesses[index]]);

  const own = findWord(words, folded);
  const stem = findStem(words, folded);
  const isListed = own !== undefined;
  const summary = [`case=${profile(own)},${wordCase}`, `company=${company(own)},${wordCase}`];
  const classFeatures = [
    `company=${company(own)},${isListed && frequencies[own] > 0}`,
    `stem=${company(stem)},${isListed}`,
  ];
  const features = [
    ...classFeatures,
    `frequency=${isListed && frequencies[own]},${profile(own)},${wordCase}`,
    `guess=${profile(own)},${guess}`,
    `stem=${profile(stem)},${wordCase},${isListed}`,
  ];
  if (stem !== undefined) features.push(`stem+${folded.slice(words[stem].length)}`);

  const kin = isListed ? undefined : findKin(words, folded);
  if (kin) {
    const [length, left] = [Math.min(8, kin.length), Math.min(3, kin.suffix.length)];
    features.push(
      `kin=${length},${kin.prefix === ''},${left}`,
      `kin=${company(kin.index)},${kin.prefix === ''},${left === 0}`,
    );
    if (length > 4 || left === 0)
      features.push(
        `kin=${kin.prefix}+`,
        `kin=+${kin.suffix}`,
        `kin=${kin.prefix.slice(0, 1)}+,${left === 0}`,
      );
  }
  return {
    features: prefixed(name, features),
    summary: prefixed(name, summary),
    classFeatures: prefixed(name, classFeatures),
  };
}
