import type { ItemSink, KeySink } from '@glosskit/crf';
import { EMPTY, keyList, piece, type KeyList, type Piece } from './keys.js';
import type { Lexicon } from './lexicon.js';
import { profileOf } from './names.js';
import { caseOf, endsClause, fold, shapeOf, type Case } from './spelling.js';
import { lookUp, type OpenVocabulary } from './vocabulary.js';

/** A word this short may link the parts of a name. */
export const LONGEST_LINK = 3;

const CASES: Record<Case, Piece> = {
  lower: piece('lower'),
  title: piece('title'),
  upper: piece('upper'),
  mixed: piece('mixed'),
  none: piece('none'),
};
const NO_KEYS: KeyList = [];

/** Where a word keeps the sum of each {@link Bundle}. */
export const SLOTS = {
  own: 0,
  before: 1,
  after: 2,
  profile: 3,
  entityStart: 4,
  entityProfile: 5,
  entityClass: 6,
  entityLetters: 7,
} as const;
const SLOT_COUNT = Object.keys(SLOTS).length;

/** Everything that is known of a token apart from its context. */
export class Word {
  readonly folded: string;
  readonly case: Case;
  readonly isHandle: boolean;
  /** It has letters, and stands for no handle or web address. */
  readonly isWritten: boolean;
  readonly isCapital: boolean;
  readonly endsClause: boolean;
  readonly isQuote: boolean;
  readonly hasHyphen: boolean;
  /** A post has handles, hashtags, links or emoji, and switches differently from news. */
  readonly marksPost: boolean;
  /** The folded word, its first five letters, its case and its shape. */
  readonly text: Piece;
  readonly start: Piece;
  readonly casing: Piece;
  readonly shape: Piece;

  // These are as in `LabelledEvidence`.
  guess = EMPTY;
  isName = false;
  leaning = 0;
  features = NO_KEYS;
  summary = NO_KEYS;
  classFeatures = NO_KEYS;
  /** Where the unlabelled texts have it as a name. */
  profile = NO_KEYS;

  /** What each {@link Bundle} came to. */
  readonly groups = new Array<number | undefined>(SLOT_COUNT);

  /** `form` is standardised. */
  constructor(readonly form: string) {
    const folded = (this.folded = fold(form));
    const shape = shapeOf(form);
    this.case = caseOf(form, shape);
    this.isHandle = folded === '@user';
    const isPlaceholder = this.isHandle || folded === 'url';
    this.isWritten = this.case !== 'none' && !isPlaceholder;
    this.isCapital = this.isWritten && this.case !== 'lower';
    this.endsClause = this.isHandle || (this.case === 'none' && endsClause(folded));
    this.isQuote = /["“”«»]/.test(folded);
    this.hasHyphen = folded.includes('-');
    this.marksPost = isPlaceholder || /^#|\*/.test(shape);
    this.text = piece(folded);
    this.start = folded.length > 5 ? piece(folded.slice(0, 5)) : this.text;
    this.casing = CASES[this.case];
    this.shape = piece(shape);
  }
}

/** What lies beyond the ends of a sentence. */
export const NO_WORD = new Word('');

export const wordAt = (words: readonly Word[], position: number): Word =>
  position >= 0 && position < words.length ? words[position] : NO_WORD;

export function describeWord(
  form: string,
  lexicon: Lexicon,
  vocabularies: readonly OpenVocabulary[],
): Word {
  const word = new Word(form);
  const { features, summary, classFeatures, guess, isName, leaning } = lexicon.describe(word);
  word.guess = guess;
  word.isName = isName;
  word.leaning = leaning;
  word.features = features;
  word.summary = summary;
  word.classFeatures = classFeatures;
  vocabularies.forEach((vocabulary, index) => {
    const source = piece(`u${index}:`);
    const evidence = lookUp(vocabulary, word, guess.text);
    for (const part of ['features', 'summary', 'classFeatures'] as const)
      word[part] = word[part].concat(keyList(evidence[part], source));
    if (vocabulary.names)
      word.profile = word.profile.concat(keyList(profileOf(vocabulary.names, word.folded), source));
  });
  return word;
}

/** Adds a set of features that depend on one word alone. */
export type Bundle = (sink: ItemSink, word: Word, value?: number) => void;

/**
 * Declares features that are added up once for each word. The word remembers the sum under
 * `slot`, so each bundle needs a slot of its own, and must always meet the same sink.
 */
export function bundle(slot: number, fill: (sink: KeySink, word: Word) => void): Bundle {
  // Apart from the function below, so that a word that is already summed allocates no closure.
  const sum = (sink: ItemSink, word: Word) => sink.group((members) => fill(members, word));
  return (sink, word, value = 1) => {
    if (word === NO_WORD) return fill(sink, word);
    const known = word.groups[slot];
    const isKept = known !== undefined && sink.hasGroup(known);
    sink.addGroup(isKept ? known : (word.groups[slot] = sum(sink, word)), value);
  };
}
