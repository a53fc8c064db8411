import { assertWithinLimits, formatGloss, GAP, withoutGuesses } from '@glosskit/igt-format';
import type { Morph, Sentence, Word } from '@glosskit/igt-format';
import { lowerCase } from './corpus/spelling.js';
import { Tally } from './engine/tally.js';
import { induceMorphs } from './segmenting/induction.js';
import { Punctuation } from './segmenting/punctuation.js';

function essentialMorph({ form, boundary, gloss, infix, partOfSpeech, lexeme }: Morph): Morph {
  return { form, boundary, gloss, infix, partOfSpeech, lexeme: lexeme && { ...lexeme } };
}

function essentialWord(word: Word): Word {
  const { form, morphs, gloss, meaning } = word;
  // A person's glosses on a model's segmentation: only the glosses can be trusted.
  if (word.origin === 'model' && morphs.length > 0)
    return { form, morphs: [], gloss: formatGloss(word) };
  return { form, morphs: morphs.map(essentialMorph), gloss, meaning };
}

/** A copy of what people supplied, with only the fields that a model keeps. */
export function essentials(sentence: Sentence): Sentence {
  assertWithinLimits(sentence);
  const { text, translation, words } = withoutGuesses(sentence);
  return { text, translation, words: words.map(essentialWord) };
}

export function hasGloss({ words }: Sentence): boolean {
  return words.some(({ morphs }) => morphs.some((morph) => morph.gloss !== undefined));
}

/** Gives morphs, in place, to the words that have a gloss but no segmentation. Yields its progress. */
export function* segmentGlossedWords(
  sentences: readonly Sentence[],
  known?: { punctuation: Punctuation; senseCount: (morph: string, gloss: string) => number },
): Generator<number> {
  const words = sentences.flatMap((sentence) => sentence.words);
  const waiting = words.filter(({ morphs, gloss }) => morphs.length === 0 && gloss !== undefined);
  if (waiting.length === 0) return;
  const senses = new Tally<string, string | undefined>();
  for (const { form, gloss } of words.flatMap(({ morphs }) => morphs))
    senses.add(lowerCase(form), gloss);
  const punctuation = known?.punctuation ?? new Punctuation(sentences);
  const induced = yield* induceMorphs(
    waiting.map(({ form, gloss = '' }) => ({ core: punctuation.core(form), gloss })),
    known?.senseCount ?? ((morph, gloss) => senses.count(morph, gloss)),
  );
  waiting.forEach((word, i) => {
    word.morphs = induced[i].map((morph) =>
      morph.gloss === GAP ? { ...morph, gloss: undefined } : morph,
    );
    word.gloss = undefined;
  });
}
