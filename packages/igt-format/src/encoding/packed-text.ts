// As one string, a large XML file takes twice its size, and may be longer than any string can be.
import { decoderFor, undecodable } from './index.js';

/** Small enough for a decoded part to be short-lived garbage. */
const PART_BYTES = 32_000;
const RECENT_PARTS = 4;
const LINE_FEED = 0x0a;

const continuesCharacter = (byte: number): boolean => (byte & 0xc0) === 0x80;

/** A text that is kept as UTF-8, and decoded a part at a time. Places count as in a string. */
export class PackedText implements Iterable<string> {
  /** Where each part starts, as far as they have been decoded. */
  private readonly starts = [0];
  /** Not a `Map`, whose discarded tables would keep every part alive until a full collection. */
  private readonly recent: ({ index: number; text: string } | undefined)[] = [];

  /** No character may be divided between two parts. */
  constructor(private readonly parts: readonly Uint8Array[]) {}

  /** Shares the memory of `bytes`. */
  static of(bytes: Uint8Array): PackedText {
    const parts: Uint8Array[] = [];
    for (let start = 0, end = PART_BYTES; start < bytes.length; end = (start = end) + PART_BYTES) {
      for (let back = 0; back < 3 && continuesCharacter(bytes[end]); back++) end--;
      parts.push(bytes.subarray(start, end));
    }
    return new PackedText(parts);
  }

  [Symbol.iterator](): Generator<string> {
    return this.between(0, Infinity);
  }

  *between(start: number, end: number): Generator<string> {
    const { starts, parts } = this;
    for (let i = this.partAt(start); i < parts.length && starts[i] < end; i++)
      yield this.part(i).slice(Math.max(0, start - starts[i]), end - starts[i]);
  }

  slice(start: number, end: number): string {
    let text = '';
    for (const piece of this.between(start, end)) text += piece;
    return text;
  }

  /** The last part that is known to start at or before a place. */
  private partAt(place: number): number {
    let [low, high] = [0, this.starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle] <= place) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private part(index: number): string {
    const known = this.recent[index % RECENT_PARTS];
    if (known?.index === index) return known.text;
    const text = this.decoded(index);
    this.starts[index + 1] = this.starts[index] + text.length;
    this.recent[index % RECENT_PARTS] = { index, text };
    return text;
  }

  private decoded(index: number): string {
    try {
      return decoderFor('utf-8').decode(this.parts[index]);
    } catch {
      let lines = 0;
      for (const part of this.parts.slice(0, index))
        for (const byte of part) if (byte === LINE_FEED) lines++;
      throw undecodable(this.parts[index], 'utf-8', lines);
    }
  }
}

/** Collects text, and packs it if it grows long. */
export class TextPacker {
  private readonly parts: Uint8Array[] = [];
  private open: string[] = [];
  private length = 0;

  /** `text` may not end inside a character. */
  add(text: string): void {
    this.open.push(text);
    if ((this.length += text.length) > PART_BYTES / 2) this.pack();
  }

  finish(): string | PackedText {
    if (this.parts.length === 0) return this.open.join('');
    this.pack();
    return new PackedText(this.parts);
  }

  private pack(): void {
    this.parts.push(new TextEncoder().encode(this.open.join('')));
    [this.open, this.length] = [[], 0];
  }
}
