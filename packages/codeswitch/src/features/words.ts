import { prefixed, scaled, type Feature } from './feature.js';
import type { LabelledEvidence, Lexicon } from './lexicon.js';
import { profileOf } from './names.js';
import { affixes, caseOf, fold, ngrams, shapeOf, standardise, type Case } from './spelling.js';
import { lookUp, type Vocabulary } from './vocabulary.js';

/** Everything that is known of a token apart from its context. */
export interface Word extends LabelledEvidence {
  folded: string;
  shape: string;
  case: Case;
  /** Where the unlabelled texts have it as a name. */
  profile: Feature[];
}

/** What lies beyond the ends of a sentence. */
export const NO_WORD: Word = {
  folded: '',
  shape: '',
  case: 'none',
  guess: '',
  isName: false,
  leaning: 0,
  features: [],
  summary: [],
  classFeatures: [],
  profile: [],
};

export const isHandle = ({ folded }: Word): boolean => folded === '@user';
export const isPlaceholder = (word: Word): boolean => isHandle(word) || word.folded === 'url';

export const isWritten = (word: Word): boolean => word.case !== 'none' && !isPlaceholder(word);
export const isCapital = (word: Word): boolean => isWritten(word) && word.case !== 'lower';

const MOST_CACHED = 20_000;

function describe(word: string, lexicon: Lexicon, vocabularies: readonly Vocabulary[]): Word {
  const folded = fold(word);
  const shape = shapeOf(word);
  const wordCase = caseOf(word);
  const labelled = lexicon.describe(word);
  const sources = [
    labelled,
    ...vocabularies.map((each, index) => lookUp(each, `u${index}:`, word, labelled.guess)),
  ];
  const summary = sources.flatMap((source) => source.summary);
  const letters = new Set([
    ...ngrams(`<${folded}>`, 2, 5),
    ...ngrams(`<${word.toLowerCase()}>`, 1, 3),
  ]);
  const features: Feature[] = [
    'bias',
    `w=${folded}`,
    `form=${word}`,
    `shape=${shape}`,
    `case=${wordCase}`,
    `case&guess=${wordCase},${labelled.guess}`,
    `length=${Math.min(10, folded.length)},${wordCase}`,
    ...scaled(0.5, [...letters, ...prefixed(wordCase, affixes(folded, 3))]),
    ...sources.flatMap((source) => source.features),
    ...summary,
  ];
  const classFeatures = [...sources.flatMap((source) => source.classFeatures), ...summary];
  const profile = vocabularies.flatMap(({ names }, index) =>
    names ? prefixed(`u${index}:`, profileOf(names, folded)) : [],
  );
  return { ...labelled, folded, shape, case: wordCase, features, summary, classFeatures, profile };
}

export function wordDescriber(
  lexicon: Lexicon,
  vocabularies: readonly Vocabulary[],
): (form: string) => Word {
  const cache = new Map<string, Word>();
  return (form) => {
    if (cache.size >= MOST_CACHED) cache.clear();
    const word = cache.get(form) ?? describe(standardise(form), lexicon, vocabularies);
    cache.set(form, word);
    return word;
  };
}
