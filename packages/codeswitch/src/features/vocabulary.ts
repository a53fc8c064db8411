import type { Pause } from '@glosskit/core';
import { guessFromCompany } from './company.js';
import { bin, type Feature } from './feature.js';
import type { Evidence, Lexicon } from './lexicon.js';
import { NameCollector, type NameProfiles } from './names.js';
import { findWord, SortedWords } from './sorted-words.js';
import type { Spelled } from './spelling.js';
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

/** A vocabulary that is ready to be searched. */
export interface OpenVocabulary extends Vocabulary {
  sorted: SortedWords;
}

export const openVocabulary = (vocabulary: Vocabulary): OpenVocabulary => ({
  ...vocabulary,
  sorted: new SortedWords(vocabulary.words),
});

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

/** Whether and how a vocabulary has a word, its stem or its kin. */
export function lookUp(
  vocabulary: OpenVocabulary,
  word: Spelled,
  guess: string,
): Evidence<Feature[]> {
  const { folded, case: wordCase } = word;
  if (wordCase === 'none') return { features: [], summary: [], classFeatures: [] };
  const { words, sorted, frequencies, capitals, guesses, guessNames } = vocabulary;
  const profile = (index?: number) => (index === undefined ? 'none' : capitals[index]);
  const company = (index?: number) => (index === undefined ? 'none' : guessNames[guesses[index]]);

  const own = findWord(words, folded);
  const stem = sorted.findStem(folded);
  const isListed = own !== undefined;
  const summary = [`case=${profile(own)},${wordCase}`, `company=${company(own)},${wordCase}`];
  const classFeatures = [
    `company=${company(own)},${isListed && frequencies[own] > 0}`,
    `stem=${company(stem)},${isListed}`,
  ];
  const features = [
    `frequency=${isListed && frequencies[own]},${profile(own)},${wordCase}`,
    `guess=${profile(own)},${guess}`,
    `stem=${profile(stem)},${wordCase},${isListed}`,
  ];
  if (stem !== undefined) features.push(`stem+${folded.slice(words[stem].length)}`);

  const kin = isListed ? undefined : sorted.findKin(folded);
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
  return { features, summary, classFeatures };
}
