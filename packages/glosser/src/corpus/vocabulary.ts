import { matchKey } from '@glosskit/igt-format';
import { cached } from '../engine/cache.js';
import { hashText, mix } from '../engine/hash.js';
import { englishLemma, isFunctionWord } from './english.js';
import { fold, isCapitalised, lowerCase, shapeOf } from './spelling.js';

/** A morph or a surface word, with what features need of it. */
export interface Form {
  /** NFC. */
  text: string;
  /** Lower case: forms with one key count as the same. */
  key: string;
  id: number;
  exactId: number;
  folded: string;
  shape: number;
  isCapitalised: boolean;
  /** Hashes of the first and last letters, without punctuation. */
  firstLetter: number;
  lastLetter: number;
  lastTwoLetters: number;
}

/** A word of a translation. */
export interface Term extends Form {
  lemma: string;
  /** Shared by most inflections of a word, and by glosses that contain it. */
  root: number;
  isFunctionWord: boolean;
  /** A hash of its last letter if it is not its own lemma, else 0. */
  inflection: number;
}

export interface Gloss {
  /** NFC. */
  text: string;
  id: number;
  /** Whether it contains an ordinary word, as `be.NPRS` does and `1sg.abs` does not. */
  isLexical: boolean;
  /** The gloss with its ordinary words abstracted away. */
  classId: number;
  /** Its grammatical labels, such as `3` and `SG`. */
  labels: number[];
  /** Its ordinary words. */
  terms: Term[];
}

export const STEM_CLASS = hashText('STEM');
const ROOT_LETTERS = 5;
const MOST_PARTS = 6;

export function formOf(written: string): Form {
  const text = matchKey(written);
  const key = lowerCase(text);
  const letters = key.replace(/[^\p{L}\p{M}\p{N}'’]/gu, '');
  return {
    text,
    key,
    id: hashText(key),
    exactId: hashText(text),
    folded: fold(text),
    shape: hashText(shapeOf(text)),
    isCapitalised: isCapitalised(text),
    firstLetter: hashText(letters.slice(0, 1)),
    lastLetter: hashText(letters.slice(-1)),
    lastTwoLetters: hashText(letters.slice(-2)),
  };
}

/** A word without the punctuation around it. */
export function bareForm(text: string, form = formOf): Form {
  return form(/[\p{L}\p{M}\p{N}'’](?:.*[\p{L}\p{M}\p{N}'’])?/u.exec(text)?.[0] ?? text);
}

function termOf(form: Form): Term {
  const lemma = englishLemma(form.key);
  const root = hashText(
    fold(lemma)
      .slice(0, ROOT_LETTERS)
      .replace(/(?<=...)e$/, ''),
  );
  const inflection = lemma === form.key ? 0 : form.lastLetter;
  // Several times faster than a spread followed by more properties.
  return Object.assign({ lemma, root, isFunctionWord: isFunctionWord(form.key), inflection }, form);
}

export function glossOf(written: string, term = (text: string) => termOf(formOf(text))): Gloss {
  const text = matchKey(written);
  const isPersonLabel = /^\d\p{L}/u.test(text);
  const labels: number[] = [];
  const terms: Term[] = [];
  for (const part of text.match(/\p{N}+|[\p{L}\p{M}]+/gu)?.slice(0, MOST_PARTS) ?? []) {
    if (!isPersonLabel && /[\p{Ll}\p{Lo}]/u.test(part)) terms.push(term(part));
    else labels.push(hashText(part));
  }
  const id = hashText(text);
  const isLexical = terms.length > 0;
  const classId = isLexical ? labels.reduce(mix, STEM_CLASS) : id;
  return { text, id, isLexical, classId, labels, terms };
}

const LONGEST_TERM = 40;
const MOST_TERMS = 300;

/** A model's own cache of the forms, translation words and glosses that it has lately met. */
export class Vocabulary {
  readonly formOf: (written: string) => Form;
  readonly bareForm: (written: string) => Form;
  readonly termOf: (written: string) => Term;
  readonly glossOf: (written: string) => Gloss;

  constructor(readonly cacheSize?: number) {
    this.formOf = cached(formOf, cacheSize);
    this.bareForm = cached((text) => bareForm(text, this.formOf), cacheSize);
    this.termOf = cached((text) => termOf(this.formOf(text)), cacheSize);
    this.glossOf = cached((text) => glossOf(text, this.termOf), cacheSize);
  }

  termsOf(translation = ''): Term[] {
    const words = translation.match(/[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*/gu) ?? [];
    return words
      .filter((word) => word.length <= LONGEST_TERM)
      .slice(0, MOST_TERMS)
      .map(this.termOf);
  }
}

/** Whether the gloss contains the translation word, in any inflection. */
export function names(gloss: Gloss, term: Term): boolean {
  for (const { root } of gloss.terms) if (root === term.root) return true;
  return false;
}
