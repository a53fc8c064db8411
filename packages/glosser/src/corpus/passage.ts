import type { Morph, Sentence, Word } from '@glosskit/igt-format';
import { hashText, mix } from '../engine/hash.js';
import type { Form, Gloss, Term, Vocabulary } from './vocabulary.js';

/** A morph in its sentence. A word without morphs stands as one token with no `morph`. */
export interface Token {
  form: Form;
  morph?: Morph;
  gloss?: Gloss;
  word: PassageWord;
  /** 0 alone in its word, 1 first, 2 inside, 3 last. */
  slot: number;
}

export interface PassageWord {
  index: number;
  source: Word;
  surface: Form;
  /** The surface form without the punctuation around it. */
  bare: Form;
  segmentationId: number;
  /** Its tokens are `start` up to `end`. */
  start: number;
  end: number;
}

/** A sentence, prepared for counting and for features. */
export interface Passage {
  source: Sentence;
  words: PassageWord[];
  tokens: Token[];
  translation: Term[];
  /** The marks that end the text and the translation, such as `?`. */
  finalMarks: number;
}

function finalMark(text = ''): string {
  return /[.?!…,:;](?=[^\p{L}.?!…,:;]*$)/u.exec(text.slice(-8))?.[0] ?? '';
}

export function passageOf(
  source: Sentence,
  vocabulary: Vocabulary,
  translation = vocabulary.termsOf(source.translation),
): Passage {
  const { bareForm, formOf, glossOf } = vocabulary;
  const tokens: Token[] = [];
  const words = source.words.map((original, index) => {
    const { form, morphs } = original;
    const surface = formOf(form);
    const word: PassageWord = {
      index,
      source: original,
      surface,
      bare: bareForm(form),
      segmentationId: 0,
      start: tokens.length,
      end: tokens.length + Math.max(1, morphs.length),
    };
    if (morphs.length === 0) {
      tokens.push({ form: word.bare, morph: undefined, gloss: undefined, word, slot: 0 });
    }
    morphs.forEach((morph, i) => {
      const slot = morphs.length === 1 ? 0 : i === 0 ? 1 : i < morphs.length - 1 ? 2 : 3;
      const gloss = morph.gloss === undefined ? undefined : glossOf(morph.gloss);
      tokens.push({ form: formOf(morph.form), morph, gloss, word, slot });
    });
    for (let i = word.start; i < word.end; i++) {
      word.segmentationId = mix(word.segmentationId, tokens[i].form.id);
    }
    return word;
  });
  const finalMarks = hashText(`${finalMark(source.text)} ${finalMark(source.translation)}`);
  return { source, words, tokens, translation, finalMarks };
}

/** Where a token's word would stand in a translation with the same word order. */
export function expectedPosition({ tokens, translation }: Passage, at: number): number {
  return ((at + 0.5) / tokens.length) * translation.length - 0.5;
}
