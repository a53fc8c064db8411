import type { LexicalEntry, Sentence } from '@glosskit/igt-format';
import { CountTable } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';
import { countRarities, EnglishWords, type WordLists } from './english-words.js';
import { english } from './english.js';
import { french } from './french.js';
import { anyLanguage, type TranslationLanguage } from './language.js';

const SAMPLE = 300;

const languagesWith = (known: EnglishWords) => [english(known), french, anyLanguage];

/** A model keeps the lists that it was trained with, so that it glosses alike wherever it opens. */
export function keepLanguage(store: Store, { name }: TranslationLanguage, lists: WordLists): void {
  store.note('language', () => name);
  store.note('english-words', () => (name === 'english' ? lists : []));
  if (name === 'english') countRarities(lists, store.counts('englishRarities'));
}

export function keptLanguage(store: Store): TranslationLanguage {
  const name = store.note('language', () => '');
  const lists = (): WordLists => store.note<WordLists>('english-words', () => []);
  const languages = languagesWith(new EnglishWords(store.counts('englishRarities'), lists));
  return languages.find((language) => language.name === name) ?? anyLanguage;
}

const spread = <T>(items: readonly T[]): T[] =>
  items.filter((_, i) => i % Math.ceil(items.length / SAMPLE) === 0);

/** Judges by the translations, or else by the glosses. Words with capitals may be names or labels. */
export function chooseLanguage(
  sentences: readonly Sentence[],
  entries: readonly LexicalEntry[],
  englishWords: WordLists,
): TranslationLanguage {
  const sample = spread(sentences);
  const translations = sample.flatMap(({ translation }) => translation || []);
  const glosses = [
    ...sample.flatMap(({ words }) => words.flatMap(({ morphs }) => morphs.map((one) => one.gloss))),
    ...spread(entries).flatMap((entry) => entry.glosses),
  ];
  const text = (translations.length > 0 ? translations : glosses).join(' ').normalize();
  const all = text.match(/\p{L}+(?:['’]\p{L}+)*/gu) ?? [];
  const words = all.filter((word) => !/\p{Lu}/u.test(word));
  const capitalised = all.flatMap((word) =>
    /^\p{Lu}\p{Ll}+$/u.test(word) ? word.toLowerCase() : [],
  );
  const rarities = countRarities(englishWords, new CountTable());
  const languages = languagesWith(new EnglishWords(rarities, () => englishWords));
  return languages.find((language) => language.recognises(words, capitalised)) ?? anyLanguage;
}
