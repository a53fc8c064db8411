import type { LexicalEntry, Sentence } from '@glosskit/igt-format';
import { english } from './english.js';
import { french } from './french.js';
import { anyLanguage, type TranslationLanguage } from './language.js';

const LANGUAGES = [english, french, anyLanguage];
const SAMPLE = 300;

export function languageNamed(name: string): TranslationLanguage {
  return LANGUAGES.find((language) => language.name === name) ?? anyLanguage;
}

const spread = <T>(items: readonly T[]): T[] =>
  items.filter((_, i) => i % Math.ceil(items.length / SAMPLE) === 0);

/** Judges by the translations, or else by the glosses. Words with capitals may be names or labels. */
export function chooseLanguage(
  sentences: readonly Sentence[],
  entries: readonly LexicalEntry[],
): TranslationLanguage {
  const sample = spread(sentences);
  const translations = sample.flatMap(({ translation }) => translation || []);
  const glosses = [
    ...sample.flatMap(({ words }) => words.flatMap(({ morphs }) => morphs.map((one) => one.gloss))),
    ...spread(entries).flatMap((entry) => entry.glosses),
  ];
  const text = (translations.length > 0 ? translations : glosses).join(' ').normalize();
  const words = (text.match(/\p{L}+(?:['’]\p{L}+)*/gu) ?? []).filter(
    (word) => !/\p{Lu}/u.test(word),
  );
  return LANGUAGES.find((language) => language.recognises(words)) ?? anyLanguage;
}
