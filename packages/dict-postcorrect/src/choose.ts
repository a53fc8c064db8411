// Chooses among the glosses of the entries that match a morph.
import { matchKey } from '@glosskit/igt-format';
import type { DictionaryEntry } from './dictionary.js';
import type { Match } from './lookup.js';

export const wordsOf = (text: string): string[] =>
  matchKey(text)
    .toLowerCase()
    .match(/[\p{L}\p{M}]+/gu) ?? [];

/** Whether a word of a translation is the gloss's word or, roughly, an inflection of it. */
function isFormOf(word: string, lemma: string): boolean {
  if (lemma.length < 3) return word === lemma;
  const stem = lemma.length > 4 ? lemma.slice(0, -1) : lemma;
  return word.startsWith(stem) && word.length <= lemma.length + 4;
}

export function chooseGloss(
  { entries }: Match,
  predicted: string,
  translation: readonly string[],
  sharedGlosses: ReadonlySet<string>,
  sense: 'context' | 'first' | undefined,
): { gloss: string; entry: DictionaryEntry } {
  const choices = entries.flatMap(({ glosses, source }) =>
    glosses.map((gloss) => ({ gloss, entry: source })),
  );
  if (sense === 'first') return choices[0];
  const isTranslated = (gloss: string): boolean => {
    const lemmas = wordsOf(gloss.replace(/[._:\\]\p{Lu}+$/u, ''));
    return (
      lemmas.length > 0 &&
      lemmas.every((lemma) => translation.some((word) => isFormOf(word, lemma)))
    );
  };
  const inherited = entries.flatMap(({ corpusGlosses, source }) =>
    corpusGlosses.map((gloss) => ({ gloss, entry: source })),
  );
  return (
    [...inherited, ...choices].find(({ gloss }) => gloss === matchKey(predicted)) ??
    inherited.at(0) ??
    choices.find(({ gloss }) => isTranslated(gloss)) ??
    choices.find(({ gloss }) => sharedGlosses.has(gloss)) ??
    choices[0]
  );
}
