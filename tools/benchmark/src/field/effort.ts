// Counts what a person would type to correct each sentence, before the guesser learns it.

import type { CrfGlosser } from '@glosskit/glosser';
import { covered, type Sentence, type Word } from '@glosskit/igt-format';
import type { Outcome } from '@glosskit/metrics';
import { distance } from 'fastest-levenshtein';
import { glossesOf, isSameAnalysis, morphsOf } from './corpora.js';

export const FIRST_SENTENCES = 10;
export const LAST_SENTENCE = 300;
const SHOWN = 5;
const OPTIONS = { minConfidence: 0, alternatives: SHOWN };

export interface WordEffort {
  /** 0 if the guess is right. */
  keys: number;
  /** Whether the right analysis is among those shown. */
  isShown: boolean;
  outcome?: Outcome;
}

/** An older glosser has no completion. */
export type Learner = Pick<CrfGlosser, 'gloss' | 'learn'> & Partial<Pick<CrfGlosser, 'complete'>>;

/** The glosser, noting in `times` how long it takes to complete and to learn. */
export function timing(glosser: Learner, times: Record<string, number[]>): Learner {
  const complete = glosser.complete?.bind(glosser);
  function timed<T>(call: string, work: () => T): T {
    const start = performance.now();
    const result = work();
    times[call].push(performance.now() - start);
    return result;
  }
  return {
    gloss: (sentences, options) => glosser.gloss(sentences, options),
    learn: (sentence) => timed('learn', () => glosser.learn(sentence)),
    // Its work is done before it returns its promise.
    complete: complete && ((sentence, place) => timed('complete', () => complete(sentence, place))),
  };
}

const fromSpelling = (gold: Word): number => distance(gold.form.toLowerCase(), morphsOf(gold));

function segmentationKeys(guess: Word, gold: Word): number {
  const wanted = morphsOf(gold);
  const isListed = guess.alternatives?.some((other) => morphsOf(other) === wanted);
  return Math.min(
    isListed ? 1 : Infinity,
    distance(morphsOf(guess), wanted),
    1 + fromSpelling(gold),
  );
}

async function glossKeys(
  glosser: Learner,
  sentence: Sentence,
  place: { word: number; morph: number },
  wanted: string,
): Promise<number> {
  for (let typed = 0; glosser.complete && typed < wanted.length; typed++) {
    const offered = await glosser.complete(sentence, { ...place, prefix: wanted.slice(0, typed) });
    if (offered.slice(0, SHOWN).some(({ gloss }) => gloss === wanted)) return typed + 1;
  }
  return wanted.length + 1;
}

export async function effortOn(glosser: Learner, gold: Sentence): Promise<WordEffort[]> {
  const segmented = covered(gold);
  const [guessed] = await glosser.gloss([covered(gold, { segmentation: true })], OPTIONS);
  let reglossed: Sentence | undefined;
  const efforts: WordEffort[] = [];
  for (const [word, right] of gold.words.entries()) {
    const guess = guessed.words[word];
    const isRight = isSameAnalysis(guess, right);
    const isShown = isRight || !!guess.alternatives?.some((other) => isSameAnalysis(other, right));
    let keys = isRight ? 0 : 1;
    if (!isShown) {
      keys += segmentationKeys(guess, right);
      reglossed ??= (await glosser.gloss([segmented], OPTIONS))[0];
      const { morphs } = reglossed.words[word];
      for (const [morph, { gloss = '' }] of right.morphs.entries()) {
        if (morphs.at(morph)?.gloss === gloss) continue;
        keys += await glossKeys(glosser, segmented, { word, morph }, gloss);
      }
    }
    const correct = glossesOf(guess) === glossesOf(right);
    efforts.push({ keys, isShown, outcome: { confidence: guess.confidence ?? 0, correct } });
  }
  return efforts;
}

/** Like FLEx's guesser: a word's earlier analyses and a morph's earlier glosses, by frequency. */
export class LookupGuesser {
  private readonly counts = new Map<string, Map<string, number>>();

  learn({ words }: Sentence): void {
    for (const word of words) {
      this.add(`word ${word.form}`, `${morphsOf(word)} ${glossesOf(word)}`);
      for (const { form, gloss = '' } of word.morphs) this.add(`morph ${form}`, gloss);
    }
  }

  effortOn({ words }: Sentence): WordEffort[] {
    return words.map((word) => {
      const picked = this.keysToPick(`word ${word.form}`, `${morphsOf(word)} ${glossesOf(word)}`);
      if (picked !== undefined) return { keys: picked, isShown: true };
      let keys = 1 + fromSpelling(word);
      for (const { form, gloss = '' } of word.morphs)
        keys += this.keysToPick(`morph ${form}`, gloss) ?? gloss.length + 1;
      return { keys, isShown: false };
    });
  }

  private add(key: string, value: string): void {
    const counts = this.counts.get(key.toLowerCase()) ?? new Map<string, number>();
    this.counts.set(key.toLowerCase(), counts.set(value, (counts.get(value) ?? 0) + 1));
  }

  private keysToPick(key: string, value: string): number | undefined {
    const ranked = [...(this.counts.get(key.toLowerCase()) ?? [])].sort((a, b) => b[1] - a[1]);
    const rank = ranked.findIndex(([known]) => known === value);
    return rank < 0 ? undefined : Math.min(rank, 1);
  }
}
