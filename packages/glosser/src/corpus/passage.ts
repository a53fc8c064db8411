import type { Morph, Sentence, Word } from '@glosskit/igt-format';
import { hashText, mix } from '../engine/hash.js';
import type { Form } from './form.js';
import type { Gloss } from './gloss.js';
import type { Term } from './term.js';
import type { Vocabulary } from './vocabulary.js';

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

function addWord(
  { words, tokens }: Passage,
  source: Word,
  surface: Form,
  vocabulary: Vocabulary,
): void {
  const { morphs } = source;
  const word: PassageWord = {
    index: words.length,
    source,
    surface,
    bare: vocabulary.bareOf(surface),
    segmentationId: 0,
    start: tokens.length,
    end: tokens.length + Math.max(1, morphs.length),
  };
  words.push(word);
  for (let i = 0; i < word.end - word.start; i++) {
    const morph = i < morphs.length ? morphs[i] : undefined;
    const slot = morphs.length <= 1 ? 0 : i === 0 ? 1 : i < morphs.length - 1 ? 2 : 3;
    const form = morph ? vocabulary.formOf(morph.form) : word.bare;
    const gloss = morph?.gloss === undefined ? undefined : vocabulary.glossOf(morph.gloss);
    tokens.push({ form, morph, gloss, word, slot });
    word.segmentationId = mix(word.segmentationId, form.id);
  }
}

export function passageOf(
  source: Sentence,
  vocabulary: Vocabulary,
  translation = vocabulary.termsOf(source.translation),
): Passage {
  const finalMarks = hashText(`${finalMark(source.text)} ${finalMark(source.translation)}`);
  const passage: Passage = { source, words: [], tokens: [], translation, finalMarks };
  for (const word of source.words) addWord(passage, word, vocabulary.formOf(word.form), vocabulary);
  return passage;
}

/** The same sentence with other analyses of its words. Its `source` keeps those that it had. */
export function reanalysed(
  given: Passage,
  words: readonly Word[],
  vocabulary: Vocabulary,
): Passage {
  const { source, translation, finalMarks } = given;
  const passage: Passage = { source, words: [], tokens: [], translation, finalMarks };
  for (let i = 0; i < words.length; i++)
    addWord(passage, words[i], given.words[i].surface, vocabulary);
  return passage;
}

export function withoutTranslation({
  source,
  words,
  tokens,
  translation,
  finalMarks,
}: Passage): Passage {
  // A spread or a new list would have another layout, for which compiled code would be thrown away.
  return { source, words, tokens, translation: translation.slice(0, 0), finalMarks };
}

/** Where a token's word would stand in a translation with the same word order. */
export function expectedPosition({ tokens, translation }: Passage, at: number): number {
  return ((at + 0.5) / tokens.length) * translation.length - 0.5;
}
