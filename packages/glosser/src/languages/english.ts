import { isIrregularVerb, type EnglishWords } from './english-words.js';
import { anyLanguage, shareOf, WORD_CLASS, wordSet, type TranslationLanguage } from './language.js';

const BEFORE_VERBS = /^(?:i|you|he|she|we|they|who|to)$|['’](?:t|ll|d)$/;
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
const TELLING_WORDS = wordSet('the and of to you he she it they his her is was that');

/** English prose has a sixth of the telling words. Glosses have none, but many irregular verbs. */
function looksEnglish(words: readonly string[]): boolean {
  const isVerb = (word: string): boolean => word.length > 2 && isIrregularVerb(word);
  return shareOf(words, (word) => TELLING_WORDS.has(word)) >= 0.1 || shareOf(words, isVerb) >= 0.25;
}

const withoutClitic = (word: string): string =>
  word.replace(/^(?:can|won)['’]t$/, 'not').replace(/n['’]t$|['’](s|ll|re|ve|d|m)$/, '') || word;

function classifierOf(written: string, known: EnglishWords): (before: string) => number {
  const word = withoutClitic(written);
  const fixed = CLOSED.get(word) ?? (word === written ? undefined : WORD_CLASS.noun);
  if (fixed !== undefined) return () => fixed;
  const lemma = known.lemmaOf(word);
  const [isVerb, isAdverb, isVerbToo] = [
    known.isVerbForm(word),
    /...ly$/.test(word),
    known.mayBeVerb(lemma),
  ];
  const isNoun = lemma !== word || known.mayBeWord(`${word}s`) || !known.mayBeWord(word);
  return (before) => {
    const after = CLOSED.get(before);
    if (after === WORD_CLASS.determiner) return WORD_CLASS.noun;
    if (isVerb) return WORD_CLASS.verb;
    if (isAdverb || COPULAS.has(before) || before === 'very') return WORD_CLASS.modifier;
    if (!isVerbToo) return isNoun ? WORD_CLASS.noun : WORD_CLASS.modifier;
    if (after === WORD_CLASS.auxiliary || BEFORE_VERBS.test(before)) return WORD_CLASS.verb;
    return after === WORD_CLASS.preposition ? WORD_CLASS.noun : WORD_CLASS.unknown;
  };
}

export function english(known: EnglishWords): TranslationLanguage {
  return {
    ...anyLanguage,
    name: 'english',
    recognises: (words, capitalised) =>
      known.hasLists
        ? shareOf(words, (word) => known.mayBeWord(withoutClitic(word))) >= LEAST_LISTED
        : looksEnglish([...words, ...capitalised]),
    lemmaOf: (word) => (word === 'has' ? 'have' : known.lemmaOf(withoutClitic(word))),
    isUninflected: (word, before) => /^an?$/.test(before) && /[^'’]s$|ing$/.test(word),
    isFunctionWord: (word) => CLOSED.has(withoutClitic(word)),
    classifierOf: (word) => classifierOf(word, known),
    rarityOf: (word) => known.rarityOf(word),
    wordsStartingWith: (prefix, count) => known.startingWith(prefix, count),
    particles: 'up down out off away back over around through across along for at'.split(' '),
  };
}
