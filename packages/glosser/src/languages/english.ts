import { isVerbForm, lemmaOf, mayBeVerb, rarityOf, wordsStartingWith } from './english-words.js';
import { RARITY, shareOf, WORD_CLASS, wordSet, type TranslationLanguage } from './language.js';

const SUBJECTS = wordSet('i you he she we they who');
const COPULAS = wordSet('am is are was were be been being');
const CLOSED_CLASSES: [words: Set<string>, wordClass: number][] = [
  [wordSet('a an the my your his her its our their'), WORD_CLASS.determiner],
  [wordSet('i me you he him she it we us they them'), WORD_CLASS.pronoun],
  [COPULAS, WORD_CLASS.auxiliary],
  [wordSet('has have had do does did will would shall should could not'), WORD_CLASS.auxiliary],
  [wordSet('of to in on at by for from with into onto'), WORD_CLASS.preposition],
  [
    wordSet('and or but so if as than that this these those there then no who which what when'),
    WORD_CLASS.linker,
  ],
];
const CLOSED = new Map(
  CLOSED_CLASSES.flatMap(([words, wordClass]) => [...words].map((word) => [word, wordClass])),
);
const LEAST_LISTED = 0.75;

const withoutClitic = (word: string): string =>
  word.replace(/^(?:can|won)['’]t$/, 'not').replace(/n['’]t$|['’](s|ll|re|ve|d|m)$/, '') || word;

function classOf(written: string, before: string): number {
  const word = withoutClitic(written);
  const closed = CLOSED.get(word);
  if (closed !== undefined) return closed;
  const after = CLOSED.get(withoutClitic(before));
  if (after === WORD_CLASS.determiner || word !== written) return WORD_CLASS.noun;
  if (isVerbForm(word)) return WORD_CLASS.verb;
  if (/...ly$/.test(word) || COPULAS.has(before) || before === 'very') return WORD_CLASS.modifier;
  const isVerbPlace =
    after === WORD_CLASS.auxiliary || before === 'to' || SUBJECTS.has(withoutClitic(before));
  if (mayBeVerb(lemmaOf(word))) {
    if (isVerbPlace) return WORD_CLASS.verb;
    return after === WORD_CLASS.preposition ? WORD_CLASS.noun : WORD_CLASS.unknown;
  }
  const isCountable = lemmaOf(word) !== word || rarityOf(`${word}s`) !== RARITY.unlisted;
  return isCountable || rarityOf(word) === RARITY.unlisted ? WORD_CLASS.noun : WORD_CLASS.modifier;
}

export const english: TranslationLanguage = {
  name: 'english',
  recognises: (words) =>
    shareOf(words, (word) => rarityOf(withoutClitic(word)) !== RARITY.unlisted) >= LEAST_LISTED,
  lemmaOf: (word) => (word === 'has' ? 'have' : lemmaOf(withoutClitic(word))),
  isFunctionWord: (word) => CLOSED.has(withoutClitic(word)),
  classOf,
  rarityOf,
  wordsStartingWith,
  particles: 'up down out off away back over around through across along for at'.split(' '),
};
