import { matchKey, withoutGuesses, type Sentence } from '@glosskit/igt-format';
import { ratio } from '../ratios.js';
import { isCorrect, positions, splitToken, wordTokens } from './tokens.js';
import type { Token, TokenPair } from './tokens.js';

export interface VocabularyScores {
  inVocabulary: { count: number; accuracy: number };
  outOfVocabulary: { count: number; accuracy: number };
  outOfVocabularyRate: number;
}

export interface VocabularySplit {
  words: VocabularyScores;
  morphemes: VocabularyScores;
}

function entryOf({ form, gloss, word }: Token): string {
  return `${word?.morphs.length ? 'segmented' : 'whole'} ${form} ${gloss}`;
}

function split(pairs: readonly TokenPair[], training: readonly Token[]): VocabularyScores {
  const known = new Set(training.filter(({ form }) => form !== undefined).map(entryOf));
  const [inside, outside] = [0, 1].map(() => ({ count: 0, correct: 0 }));
  for (const pair of pairs) {
    for (const [predicted, gold] of positions(pair)) {
      if (gold.form === undefined) continue;
      const side = known.has(entryOf(gold)) ? inside : outside;
      side.count++;
      if (isCorrect(predicted, gold)) side.correct++;
    }
  }
  return {
    inVocabulary: { count: inside.count, accuracy: ratio(inside.correct, inside.count) },
    outOfVocabulary: { count: outside.count, accuracy: ratio(outside.correct, outside.count) },
    outOfVocabularyRate: ratio(outside.count, inside.count + outside.count),
  };
}

/** He et al. (2023), section 5.3: a token is in vocabulary if training had its form with its gloss. */
export function vocabularySplit(
  words: readonly TokenPair[],
  morphemes: readonly TokenPair[],
  train: readonly Sentence[],
): VocabularySplit {
  const segmented = train.flatMap((sentence) => wordTokens(withoutGuesses(sentence)));
  // The gold may be unsegmented where the training corpus is not.
  const written = segmented.map(({ word, ...token }) => ({
    ...token,
    form: word && matchKey(word.form),
  }));
  return {
    words: split(words, segmented.concat(written)),
    morphemes: split(morphemes, segmented.flatMap(splitToken)),
  };
}
