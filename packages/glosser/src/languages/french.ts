import { anyLanguage, shareOf, wordSet, type TranslationLanguage } from './language.js';

const ELIDED = /^(?:[cdjlmnst]|\p{L}*qu)['’](?=\p{L})/iu;
/** Those that Spanish, Italian and Portuguese do not have. */
const TELLING = wordSet('les des du et est elle ils elles dans une pas je nous vous au aux ont');
const FUNCTION_WORDS = wordSet(
  `${[...TELLING].join(' ')} le la un de à a il on tu se ne que qui ce`,
);
const SINGULAR = wordSet('le la un une du au ce cette mon ma son sa');
const LEAST_TELLING = 0.08;

export const french: TranslationLanguage = {
  ...anyLanguage,
  name: 'french',
  recognises: (words) =>
    shareOf(words, (word) => TELLING.has(word) || ELIDED.test(word)) >= LEAST_TELLING,
  withoutElision: (written) => written.replace(ELIDED, ''),
  // `le` and `la` may be pronouns before a verb, but few verbs end so.
  isUninflected: (word, before) => /[sx]$/.test(word) && SINGULAR.has(before),
  isFunctionWord: (word) => FUNCTION_WORDS.has(word),
};
