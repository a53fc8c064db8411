import type { Morph, Sentence, Word } from '@glosskit/igt-format';
import { toIpa, type IpaOptions } from './ipa.js';
import { toLatin } from './latin.js';

export interface RomanizeOptions extends IpaOptions {
  /** `latin`, the default, converts back without loss. `ipa` is He et al.'s mapping. */
  scheme?: 'latin' | 'ipa';
}

type Convert = (text: string) => string;

export function romanize(text: string, options: RomanizeOptions = {}): string {
  return options.scheme === 'ipa' ? toIpa(text, options) : toLatin(text);
}

function convertMorphs(morphs: readonly Morph[], convert: Convert): Morph[] {
  let host = '';
  return morphs.map((morph) => {
    const { form, infix, lexeme } = morph;
    if (!infix) host = form;
    return {
      ...morph,
      form: convert(form),
      ...(infix && { infix: { ...infix, offset: convert(host.slice(0, infix.offset)).length } }),
      ...(lexeme?.citationForm && {
        lexeme: { ...lexeme, citationForm: convert(lexeme.citationForm) },
      }),
    };
  });
}

function convertWord(word: Word, convert: Convert): Word {
  const alternatives = word.alternatives?.map((analysis) => ({
    ...analysis,
    morphs: convertMorphs(analysis.morphs, convert),
  }));
  return {
    ...word,
    form: convert(word.form),
    morphs: convertMorphs(word.morphs, convert),
    ...(alternatives && { alternatives }),
  };
}

/** Converts a sentence's text, words and morphs. Its glosses and translation stay as they are. */
export function convertSourceTiers(sentence: Sentence, convert: Convert): Sentence {
  const words = sentence.words.map((word) => convertWord(word, convert));
  return { ...sentence, text: convert(sentence.text), words };
}

export function romanizeSentence(sentence: Sentence, options?: RomanizeOptions): Sentence {
  return convertSourceTiers(sentence, (text) => romanize(text, options));
}
