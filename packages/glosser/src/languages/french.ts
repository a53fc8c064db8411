import { anyLanguage, shareOf, wordSet, type TranslationLanguage } from './language.js';

const ELIDED = /^(?:[cdjlmnst]|\p{L}*qu)['’](?=\p{L})/u;
/** Those that Spanish, Italian and Portuguese do not have. */
const TELLING = wordSet('les des du et est elle ils elles dans une pas je nous vous au aux ont');
const FUNCTION_WORDS = wordSet(
  `${[...TELLING].join(' ')} le la un de à a il on tu se ne que qui ce`,
);
const LEAST_TELLING = 0.08;

const lemmaOf = (word: string): string => word.replace(ELIDED, '');

export const french: TranslationLanguage = {
  ...anyLanguage,
  name: 'french',
  recognises: (words) =>
    shareOf(words, (word) => TELLING.has(word) || ELIDED.test(word)) >= LEAST_TELLING,
  lemmaOf,
  isFunctionWord: (word) => FUNCTION_WORDS.has(lemmaOf(word)),
};
