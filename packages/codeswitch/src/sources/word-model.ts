import { LetterModel } from '../features/letter-model.js';
import { findWord, SHORTEST_STEM, sharedStart } from '../features/sorted-words.js';
import { LONGEST_AFFIX, type Affixes } from './affixes.js';

/** Folded words in sorted order, and how often running text had each. */
export interface WordCounts {
  words: string[];
  counts: number[];
}

/** What a model keeps of one language. A word that only a list had has the count 0. */
export interface LanguageProfile extends WordCounts {
  language: string;
  affixes?: Affixes;
}

/** More words than this teach little more about spelling, and slow the opening of a model. */
const MOST_SPELLINGS = 30_000;
/** With much running text, this share of a word's probability comes from its count. */
const COUNTED_SHARE = 0.7;
/** With this many tokens of running text, half as much does. */
const HALF_TRUSTED_TOKENS = 2000;
/** What being among a language's words, or not, does to the probability of a spelling. */
const LISTED = 3;
export const UNLISTED = 0.3;
/** A stem that only starts a listed word, as `gana` does `ganar`, counts for this much. */
const PARTIAL_STEM = 0.1;
/** Keeps a very long word from underflowing. */
const LEAST_PROBABILITY = 1e-150;

export function sampleOf(words: readonly string[]): string[] {
  const step = Math.ceil(words.length / MOST_SPELLINGS);
  return words.filter((_, at) => at % step === 0);
}

export const totalOf = ({ counts }: WordCounts): number => counts.reduce((a, b) => a + b, 0);

/** How probable any folded word is in each of several languages. */
export class WordModel {
  private readonly letters: LetterModel;
  private readonly totals: number[];
  private readonly affixes: { prefixes: Map<string, number>; suffixes: Map<string, number> }[];

  constructor(
    private readonly profiles: readonly LanguageProfile[],
    order?: number,
  ) {
    this.letters = new LetterModel(
      profiles.map(({ words }) => sampleOf(words)),
      order,
    );
    this.totals = profiles.map(totalOf);
    this.affixes = profiles.map(({ affixes }) => ({
      prefixes: new Map(affixes?.prefixes),
      suffixes: new Map(affixes?.suffixes),
    }));
  }

  /** By its letters alone. */
  spellings(word: string): number[] {
    this.letters.read(word);
    return this.profiles.map(
      (_, language) => Math.exp(this.letters.logProbability(language)) + LEAST_PROBABILITY,
    );
  }

  /** By its count, by whether it is listed, and by its {@link spellings}. */
  likelihoods(word: string, spellings: readonly number[]): number[] {
    return this.profiles.map(({ words, counts }, language) => {
      const total = this.totals[language];
      const trust = COUNTED_SHARE / (total + HALF_TRUSTED_TOKENS);
      const index = findWord(words, word);
      const spelt = (1 - trust * total) * spellings[language];
      return index === undefined ? UNLISTED * spelt : LISTED * spelt + trust * counts[index];
    });
  }

  /** For each language: the probability of the word as its affixes on a stem of another. */
  mixtures(word: string): number[] {
    const { profiles, affixes, letters } = this;
    const mixtures = profiles.map(() => 0);
    for (let start = 0; start <= Math.min(LONGEST_AFFIX, word.length - SHORTEST_STEM); start++) {
      const prefixes = affixes.map((own) => own.prefixes.get(word.slice(0, start)) ?? 0);
      if (!prefixes.some(Boolean)) continue;
      const rest = word.slice(start);
      const reaches = profiles.map(({ words }) => sharedStart(words, rest));
      if (Math.max(...reaches) < SHORTEST_STEM) continue;
      letters.read(rest);
      reaches.forEach((reach, lender) => {
        let stem = 1 / (profiles.length - 1);
        for (let end = 1; end <= reach; end++) {
          stem *= letters.probabilityAt(end - 1, lender);
          const isBare = start === 0 && end === rest.length;
          if (end < SHORTEST_STEM || isBare || rest.length - end > LONGEST_AFFIX) continue;
          // Writers often put a hyphen between a borrowed stem and its suffix.
          const suffix = rest.slice(rest[end] === '-' ? end + 1 : end);
          const whole =
            findWord(profiles[lender].words, rest.slice(0, end)) === undefined ? PARTIAL_STEM : 1;
          affixes.forEach(({ suffixes }, host) => {
            if (host !== lender)
              mixtures[host] += prefixes[host] * whole * stem * (suffixes.get(suffix) ?? 0);
          });
        }
      });
    }
    return mixtures;
  }
}
