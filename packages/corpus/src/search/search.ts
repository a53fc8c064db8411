import { GlosskitError } from '@glosskit/core';
import {
  isGuessed,
  matchKey,
  splitAtSpaces,
  withoutGuesses,
  wordWithoutGuesses,
  type Sentence,
  type Word,
} from '@glosskit/igt-format';
import { citedMorph } from '../attachment.js';
import { runsOf } from '../gloss-parts.js';
import { remembered } from '../tally.js';
import { bareForm, type Place, type Text } from '../texts.js';
import { hasCapitals, phraseOf, screened, valueTest } from './patterns.js';
import type { PatternOptions, PatternSyntax, Test } from './patterns.js';

/** What to look for. All that is given must hold, and of one word and one morph. */
export interface Query {
  word?: string;
  /** `-ler` and `ni-` also say on which side the morph attaches. */
  morph?: string;
  /** A whole gloss or whole parts of one: `PST` finds `go.PST` but not `NPST`. */
  gloss?: string;
  /** Of the morph or of its word. */
  partOfSpeech?: string;
  /** Whole words anywhere in the translation. */
  translation?: string;
  /** Default `wildcard`. */
  syntax?: PatternSyntax;
  /** By default, only a word or translation pattern that has no capitals ignores case. */
  ignoreCase?: boolean;
  /** Whether to search and show a model's unreviewed guesses too. */
  guesses?: boolean;
}

export interface Match {
  word: number;
  /** Missing where the whole word matched. */
  morph?: number;
}

/** A sentence that has what was looked for. */
export interface Hit extends Place {
  /** Empty where only the translation, or a gloss line that does not align, matched. */
  matches: Match[];
  example: Sentence;
}

const FIELDS = ['word', 'morph', 'gloss', 'partOfSpeech', 'translation'] as const;
type Tests = Partial<Record<(typeof FIELDS)[number], Test>> & {
  attaches?: ReturnType<typeof citedMorph>['attaches'];
};

/** How a word or translation pattern is read. */
export function lenient(
  { syntax = 'wildcard', ignoreCase }: Query,
  pattern: string,
): PatternOptions {
  return { syntax, ignoreCase: ignoreCase ?? !hasCapitals(pattern) };
}

function testsOf(query: Query): Tests {
  const { word, morph, gloss, partOfSpeech, translation, syntax = 'wildcard' } = query;
  const strict = { syntax, ignoreCase: query.ignoreCase ?? false };
  const normalised = (test: Test): Test => remembered((value) => test(matchKey(value)));
  const inParts = (pattern: string): Test => {
    const test = valueTest(pattern, strict);
    const hasRun: Test = (all) => test(all) || runsOf(all).some((run) => test(all.slice(...run)));
    return screened(normalised(hasRun), pattern, strict);
  };
  const tests: Tests = {};
  if (word !== undefined) {
    const options = lenient(query, word);
    const test = valueTest(word, options);
    const isForm: Test = (form) => test(form) || (bareForm(form) !== form && test(bareForm(form)));
    tests.word = screened(normalised(isForm), word, options);
  }
  if (morph !== undefined) {
    const cited = syntax === 'regex' ? undefined : citedMorph(morph);
    tests.morph = screened(normalised(valueTest(cited?.bare ?? morph, strict)), morph, strict);
    tests.attaches = cited?.attaches;
  }
  if (gloss !== undefined) tests.gloss = inParts(gloss);
  if (partOfSpeech !== undefined) tests.partOfSpeech = inParts(partOfSpeech);
  if (translation !== undefined) {
    const options = lenient(query, translation);
    const { test } = phraseOf(translation, options);
    tests.translation = screened((line) => test(matchKey(line)), translation, options);
  }
  return tests;
}

const passes = (test: Test | undefined, value: string | undefined): boolean =>
  !test || (value !== undefined && test(value));

/** The indices of the matching morphs, where -1 is the whole word. */
function matchesIn(word: Word, tests: Tests): number[] | undefined {
  if (!passes(tests.word, word.form)) return undefined;
  const { morphs } = word;
  const hasCategory = passes(tests.partOfSpeech, word.partOfSpeech);
  if (!tests.morph && !tests.gloss && hasCategory) return [-1];
  let found: number[] | undefined;
  for (let i = 0; i < morphs.length; i++) {
    const morph = morphs[i];
    if (!passes(tests.morph, morph.form) || !passes(tests.gloss, morph.gloss)) continue;
    if (tests.attaches && !tests.attaches(morphs, i)) continue;
    if (hasCategory || passes(tests.partOfSpeech, morph.partOfSpeech)) (found ??= []).push(i);
  }
  if (found || !hasCategory || (word.gloss ?? word.meaning) === undefined) return found;
  const isOneMorph = morphs.length === 0 && word.gloss !== undefined;
  if (tests.morph && !(isOneMorph && tests.morph(bareForm(word.form)))) return undefined;
  const isGlossed = morphs.some(({ gloss }) => gloss !== undefined);
  return !isGlossed && passes(tests.gloss, word.gloss ?? word.meaning) ? [-1] : undefined;
}

function matchesOf(sentence: Sentence, tests: Tests, guesses: boolean): Match[] | undefined {
  if (!passes(tests.translation, sentence.translation)) return undefined;
  const isGlossAlone = !tests.word && !tests.morph && !tests.partOfSpeech;
  if (isGlossAlone && !tests.gloss) return [];
  const { words, unalignedGloss } = sentence;
  let matches: Match[] | undefined;
  for (let word = 0; word < words.length; word++) {
    let found = matchesIn(words[word], tests);
    if (!guesses && (found || words[word].origin === 'model')) {
      const own = wordWithoutGuesses(words[word]);
      if (own !== words[word]) found = matchesIn(own, tests);
    }
    if (!found) continue;
    for (const morph of found) (matches ??= []).push(morph < 0 ? { word } : { word, morph });
  }
  if (matches || !isGlossAlone || unalignedGloss === undefined) return matches;
  return splitAtSpaces(unalignedGloss).some((gloss) => passes(tests.gloss, gloss)) ? [] : undefined;
}

/**
 * Finds the sentences that match, in the corpus's order. NFC and NFD match each other.
 *
 * @example
 * search([{ name: 'story.txt', sentences }], { morph: '-DI', gloss: 'PST' });
 * // [{ file: 'story.txt', line: 1, sentence: 0, matches: [{ word: 1, morph: 1 }], example }]
 */
export function search(texts: readonly Text[], query: Query): Hit[] {
  if (FIELDS.every((field) => query[field] === undefined)) {
    throw new GlosskitError({
      code: 'empty-query',
      message: 'There is nothing to look for.',
      remedy: 'Give a word, morph, gloss, part of speech or translation.',
    });
  }
  const tests = testsOf(query);
  const { guesses = false } = query;
  const hits: Hit[] = [];
  for (const { name: file, sentences } of texts) {
    sentences.forEach((sentence, index) => {
      const matches = matchesOf(sentence, tests, guesses);
      if (!matches) return;
      const example =
        guesses || !sentence.words.some(isGuessed) ? sentence : withoutGuesses(sentence);
      hits.push({ file, line: sentence.line, sentence: index, matches, example });
    });
  }
  return hits;
}
