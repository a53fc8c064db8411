import type { KeySink } from '@glosskit/crf';
import { keyOf, piece, prepend, prependUnit, unitAt, type Piece } from './keys.js';

const GRAM = piece('g=');
const [PREFIX, SUFFIX] = [piece('p='), piece('s=')];

/** The second half of a character that takes two UTF-16 units. */
const isTrailing = (unit: number): boolean => (unit & 0xfc00) === 0xdc00;

/** Longer than any clipped word in use, but folding can lengthen one many times over. */
const LONGEST_TEXT = 128;
/** A hash set of the keys that the newest writer has added. Seven for each letter fit. */
const seen = new Int32Array(1024);
/** The text that is being written, each of whose letters is read several times. */
const units = new Uint16Array(LONGEST_TEXT + 1);

/** Adds each different character n-gram of a word once. */
export class NgramWriter {
  constructor(
    private readonly sink: KeySink,
    private readonly value: number,
  ) {
    seen.fill(0);
  }

  write(text: string, shortest: number, longest: number): void {
    const count = Math.min(text.length, LONGEST_TEXT + 1);
    for (let at = 0; at < count; at++) units[at] = unitAt(text, at);
    for (let end = Math.min(count, LONGEST_TEXT); end > 0; end--) {
      if (end < count && isTrailing(units[end])) continue;
      let key = 0;
      for (let at = end - 1, length = 0; at >= 0 && length < longest; at--) {
        const unit = units[at];
        key = prependUnit(unit, key);
        if (!isTrailing(unit) && ++length >= shortest) this.addOnce(prepend(GRAM, key));
      }
    }
  }

  private addOnce(key: number): void {
    let slot = Math.imul(key, 0x9e3779b1) >>> 22;
    for (; seen[slot] !== 0; slot = (slot + 1) & 1023) if (seen[slot] === key) return;
    seen[slot] = key;
    this.sink.add(key, this.value);
  }
}

/** Adds a word's prefixes and suffixes of up to `longest` characters. */
export function addAffixes(
  sink: KeySink,
  group: Piece,
  word: string,
  longest: number,
  value: number,
): void {
  for (let length = 0, end = 0, start = word.length; length < longest && start > 0; length++) {
    end += isTrailing(unitAt(word, end + 1)) ? 2 : 1;
    start -= isTrailing(unitAt(word, start - 1)) ? 2 : 1;
    sink.add(prepend(group, prepend(PREFIX, keyOf(word.slice(0, end)))), value);
    sink.add(prepend(group, prepend(SUFFIX, keyOf(word.slice(start)))), value);
  }
}
