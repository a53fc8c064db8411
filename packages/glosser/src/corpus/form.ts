import { matchKey } from '@glosskit/igt-format';
import { hashOfEnd, hashOfStart, hashText } from '../engine/hash.js';
import { APOSTROPHE, LETTER, MARK, NUMBER, seek, seekBack, skip } from './characters.js';
import { fold, isCapitalised, letterBitsOf, lowerCase, shapeOf, type Folded } from './spelling.js';

/** A morph or a surface word, with what features need of it. */
export interface Form extends Folded {
  /** NFC. */
  text: string;
  /** Lower case: forms with one key count as the same. */
  key: string;
  id: number;
  exactId: number;
  shape: number;
  isCapitalised: boolean;
  /** Hashes of the first and last letters, without punctuation. */
  firstLetter: number;
  lastLetter: number;
  lastTwoLetters: number;
  /** Without the punctuation around it. Found when it is first asked for. */
  bare?: Form;
}

const IN_WORD = LETTER | MARK | NUMBER | APOSTROPHE;

export function formOf(written: string): Form {
  const text = matchKey(written);
  const key = lowerCase(text);
  const folded = fold(text);
  const isBare = skip(key, 0, IN_WORD) === key.length;
  const letters = isBare ? key : key.replace(/[^\p{L}\p{M}\p{N}'’]/gu, '');
  const id = hashText(key);
  return {
    text,
    key,
    id,
    exactId: key === text ? id : hashText(text),
    folded,
    letterBits: letterBitsOf(folded),
    shape: hashText(shapeOf(text)),
    isCapitalised: isCapitalised(text),
    firstLetter: hashOfStart(letters, 1),
    lastLetter: hashOfEnd(letters, 1),
    lastTwoLetters: hashOfEnd(letters, 2),
    bare: undefined,
  };
}

/** A word without the punctuation around it. */
export function withoutMargins(text: string): string {
  return text.slice(seek(text, 0, IN_WORD), seekBack(text, text.length, IN_WORD) + 1) || text;
}
