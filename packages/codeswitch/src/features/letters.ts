import type { KeySink } from '@glosskit/crf';
import { keyOf, piece, prepend, prependUnit, type Piece } from './keys.js';

const GRAM = piece('g=');
const [PREFIX, SUFFIX] = [piece('p='), piece('s=')];

/** The second half of a character that takes two UTF-16 units. */
const isTrailing = (unit: number): boolean => (unit & 0xfc00) === 0xdc00;

/** Adds each different character n-gram of a word once. */
export class NgramWriter {
  private readonly seen: number[] = [];
  /** A bit for each of 1,024 classes of key, which spares most searches of `seen`. */
  private readonly classes = new Array<number>(32).fill(0);

  constructor(
    private readonly sink: KeySink,
    private readonly value: number,
  ) {}

  write(text: string, shortest: number, longest: number): void {
    for (let end = text.length; end > 0; end--) {
      if (end < text.length && isTrailing(text.charCodeAt(end))) continue;
      let key = 0;
      for (let at = end - 1, length = 0; at >= 0 && length < longest; at--) {
        const unit = text.charCodeAt(at);
        key = prependUnit(unit, key);
        if (!isTrailing(unit) && ++length >= shortest) this.addOnce(prepend(GRAM, key));
      }
    }
  }

  private addOnce(key: number): void {
    const { classes, seen } = this;
    const row = key >>> 27;
    const bit = 1 << (key >>> 22);
    if (classes[row] & bit && seen.includes(key)) return;
    classes[row] |= bit;
    seen.push(key);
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
    end += isTrailing(word.charCodeAt(end + 1)) ? 2 : 1;
    start -= isTrailing(word.charCodeAt(start - 1)) ? 2 : 1;
    sink.add(prepend(group, prepend(PREFIX, keyOf(word.slice(0, end)))), value);
    sink.add(prepend(group, prepend(SUFFIX, keyOf(word.slice(start)))), value);
  }
}
