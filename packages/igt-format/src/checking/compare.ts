import { isPunctuation, matchKey } from '../labels.js';
import { formatGloss } from '../leipzig.js';
import type { Lexeme, Morph, Sentence, Word } from '../model.js';
import { isGuessed } from '../guesses.js';
import { loosely } from '../shared/loose-text.js';
import { otherValues, type Value } from '../values.js';

/** A way in which a sentence that was read back differs from the one that was written. */
export interface Difference {
  /** In the plural, as a message names it: `glosses`, `parts of speech`. */
  what: string;
  /**
   * `wrong`: an analysis, or who made it, is misstated. `approved`: a guess came back as a person's.
   * `lost`: a value is missing or changed. `respelt`: it differs only in how its words are joined.
   */
  how: 'wrong' | 'approved' | 'lost' | 'respelt';
  /** Whether it is about a model's value. */
  isGuess?: boolean;
}

const NAMES: Record<string, string | undefined> = {
  pos: 'parts of speech',
  'word-pos': 'parts of speech of words',
  entry: 'lexicon links',
  meaning: 'word glosses',
};

const lettersOf = (text: string): string =>
  matchKey(text)
    .replace(/[^\p{L}\p{N}\p{M}]/gu, '')
    .toLowerCase();

const spaced = (text: string): string => matchKey(text).trim().replace(/\s+/g, ' ');

const keyOf = ({ place, line }: Value): string => `${place} ${line}`;

const isModels = ({ origin }: { origin?: string }): boolean => origin === 'model';

const hasGloss = ({ gloss, morphs }: Word): boolean =>
  gloss !== undefined || morphs.some((morph) => morph.gloss !== undefined);

/** Formats keep, drop and attach punctuation as they like. */
function isMark({ form, morphs }: Word): boolean {
  const isBare = (text: string): boolean => text === '' || isPunctuation(text);
  return isBare(form) && morphs.every((morph) => isBare(morph.form));
}

function sameLexeme(meant: Lexeme, read: Lexeme): boolean {
  const keys = ['citationForm', 'homograph', 'category'] as const;
  return keys.every(
    (key) => meant[key] === undefined || spaced(meant[key]) === spaced(read[key] ?? ''),
  );
}

class Comparison {
  readonly differences: Difference[] = [];

  note(what: string, how: Difference['how'], isGuess = false): void {
    this.differences.push({ what, how, isGuess });
  }

  /** Returns whether the text came back, even if respelt. */
  private text(what: string, meant = '', read = '', isGuess = false): boolean {
    if (meant === read || matchKey(meant) === matchKey(read)) return true;
    const isRespelt = loosely(meant) === loosely(read);
    if (isRespelt) this.note(what, 'respelt', isGuess);
    return isRespelt;
  }

  private origin(meant: boolean, read: boolean): void {
    if (meant !== read) this.note('guess marks', meant ? 'approved' : 'wrong', meant);
  }

  private morph(meant: Morph, read: Morph, isFirst: boolean, word: Word): void {
    if (!this.text('morphs', meant.form, read.form, isModels(word)))
      this.note('morphs', 'wrong', isModels(word));
    else if (!isFirst && (meant.boundary || '-') !== (read.boundary || '-'))
      this.note('kinds of boundary', 'wrong', isModels(word));
    else if (meant.infix && meant.infix.offset !== read.infix?.offset)
      this.note('places of infixes', 'lost', isModels(word));
    if (!this.text('glosses', meant.gloss, read.gloss, isModels(meant)))
      this.note('glosses', 'wrong', isModels(meant));
    else if (meant.gloss) this.origin(isModels(meant), isModels(read));
  }

  /** One of the two has no morphs of its own, so only the gloss of the whole word can agree. */
  private wholeWord(meant: Word, read: Word): void {
    const isGuess = meant.morphs.some(isModels);
    const isUndivided = ({ form, morphs }: Word): boolean =>
      morphs.length === 0 || (morphs.length === 1 && lettersOf(morphs[0].form) === lettersOf(form));
    const wholeGloss = (word: Word): string =>
      word.morphs.length === 1 && word.gloss === undefined && word.morphs[0].gloss !== undefined
        ? word.morphs[0].gloss
        : formatGloss(word);
    if (!isUndivided(read)) this.note('morphs', 'wrong', isModels(meant));
    else if (!isUndivided(meant))
      this.note('segmentations', hasGloss(read) ? 'lost' : 'wrong', isModels(meant));
    if (!this.text('glosses', wholeGloss(meant), wholeGloss(read), isGuess))
      this.note('glosses', 'wrong', isGuess);
    else this.origin(isGuess, read.morphs.some(isModels));
  }

  private value(meant: Value, read: Value | undefined, lexemes: (Lexeme | undefined)[]): void {
    const what = NAMES[meant.line] ?? `values of the line "${meant.line.slice(2)}"`;
    const [meantLexeme, readLexeme] = lexemes;
    const isSame =
      meant.line === 'entry'
        ? !!meantLexeme && !!readLexeme && sameLexeme(meantLexeme, readLexeme)
        : this.text(what, meant.text, read?.text, isModels(meant));
    if (!isSame) this.note(what, 'lost', isModels(meant));
    else if (read) this.origin(isModels(meant), isModels(read));
  }

  /** A format with one line for both gives a word's part of speech to its morphs, or the reverse. */
  private movedCategory(value: Value, meant: Word, left: Map<string, Value>): boolean {
    const isOfWord = value.line === 'word-pos';
    if (!isOfWord && (value.line !== 'pos' || meant.morphs.length > 1)) return false;
    const hasOther = (own: Value): boolean => own.line === (isOfWord ? 'pos' : 'word-pos');
    const isRival = (own: Value): boolean => hasOther(own) && (isModels(value) || !isModels(own));
    if (left.has(keyOf(value)) || otherValues(meant).some(isRival)) return false;
    const moved = [...left.values()].filter(hasOther);
    const joined = moved.map(({ text }) => text).join('-');
    if (loosely(joined) !== loosely(value.text.replace(/[=~]/g, '-'))) return false;
    this.origin(isModels(value), moved.some(isModels));
    for (const own of moved) left.delete(keyOf(own));
    return true;
  }

  private otherValues(meant: Word, read: Word): void {
    const [meantValues, readValues] = [otherValues(meant), otherValues(read)];
    if (meantValues.length === 0 && readValues.length === 0) return;
    const unclaimed = new Map(readValues.map((value) => [keyOf(value), value]));
    for (const value of meantValues) {
      if (this.movedCategory(value, meant, unclaimed)) continue;
      const lexemes = [meant, read].map(({ morphs }) => morphs.at(value.place)?.lexeme);
      // What is known of a morph without an entry, such as its type, links to nothing.
      const isEmpty = value.text === '';
      if (!isEmpty) this.value(value, unclaimed.get(keyOf(value)), lexemes);
      unclaimed.delete(keyOf(value));
    }
    for (const value of unclaimed.values()) {
      // FLEx has one item for a morph's part of speech and its entry's category.
      const isCategory = value.text === meant.morphs.at(value.place)?.lexeme?.category;
      if (value.line !== 'entry' && !isCategory && !isModels(value))
        this.note('removals of values', 'lost');
    }
  }

  word(meant: Word, read: Word): void {
    if (meant.form !== read.form && lettersOf(meant.form) !== lettersOf(read.form))
      this.note('spellings of words', 'lost');
    const isAlike =
      meant.morphs.length === read.morphs.length &&
      (meant.gloss === undefined) === (read.gloss === undefined);
    if (isAlike) {
      meant.morphs.forEach((morph, i) => this.morph(morph, read.morphs[i], i === 0, meant));
      if (!this.text('glosses', meant.gloss, read.gloss)) this.note('glosses', 'wrong');
      if (meant.morphs.length > 0) this.origin(isModels(meant), isModels(read));
    } else this.wholeWord(meant, read);
    this.otherValues(meant, read);
  }

  private mark(meant: Word, read: Word | undefined): void {
    if (read && hasGloss(meant) && hasGloss(read)) return this.word(meant, read);
    const isLabelled = hasGloss(meant) && formatGloss(meant) !== meant.form;
    if (isLabelled) this.note('glosses of punctuation', 'lost', isGuessed(meant));
  }

  words(meant: readonly Word[], read: readonly Word[]): void {
    let next = 0;
    for (const word of meant) {
      if (isMark(word)) {
        this.mark(word, next < read.length && isMark(read[next]) ? read[next++] : undefined);
        continue;
      }
      while (next < read.length && isMark(read[next])) next++;
      if (next < read.length) this.word(word, read[next++]);
      else this.note('words', 'wrong');
    }
    if (!read.slice(next).every(isMark)) this.note('divisions into words', 'wrong');
  }

  fact(what: string, meant: string | undefined, read = ''): void {
    if (meant && meant !== read && spaced(meant) !== spaced(read)) this.note(what, 'lost');
  }
}

/** Whether the two could be one sentence, whatever became of its analyses. */
export function isSameText(meant: Sentence, read: Sentence): boolean {
  if (meant.text === read.text) return true;
  const spellings = ({ text, words }: Sentence): string[] =>
    [text, words.map(({ form }) => form).join('')].map(lettersOf);
  const known = spellings(read);
  return spellings(meant).some((spelling) => known.includes(spelling));
}

/** Lists what of `meant` did not come back in `read`. */
export function differencesOf(meant: Sentence, read: Sentence): Difference[] {
  const comparison = new Comparison();
  comparison.words(meant.words, read.words);
  const timeOf = ({ time }: Sentence): string | undefined => time && `${time.start} ${time.end}`;
  if (meant.text !== read.text && lettersOf(meant.text) !== lettersOf(read.text))
    comparison.note('transcriptions', 'lost');
  comparison.fact('translations', meant.translation, read.translation);
  comparison.fact('gloss lines that do not align', meant.unalignedGloss, read.unalignedGloss);
  comparison.fact('labels of sentences', meant.id, read.id);
  comparison.fact('speakers', meant.speaker, read.speaker);
  comparison.fact('times', timeOf(meant), timeOf(read));
  for (const [name, value] of Object.entries(meant.metadata ?? {}))
    comparison.fact(`values of "${name}"`, value, read.metadata?.[name]);
  if (meant.ungrammatical && !read.ungrammatical) comparison.note('stars of bad examples', 'lost');
  if (meant.synthetic && !read.synthetic)
    comparison.note('marks of artificial sentences', 'approved');
  return comparison.differences;
}
