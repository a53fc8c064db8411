import { hashText } from './hash.js';

/** That covers the common words of a text, in a few megabytes. */
const MOST_CACHED = 2 ** 14;
const FIRST_SIZE = 2 ** 8;

/** Each text has two slots, and takes that of the older if both are full. */
class TextCache<T> {
  private hashes = new Int32Array(0);
  private texts: (string | undefined)[] = [];
  private values: (T | undefined)[] = [];
  private added = 0;

  constructor(
    private readonly create: (text: string) => T,
    private readonly maxSize: number,
  ) {
    this.resize(FIRST_SIZE);
  }

  get(text: string): T {
    const { hashes, texts } = this;
    const hash = hashText(text);
    const slot = hash & (hashes.length - 2);
    if (hashes[slot] === hash && texts[slot] === text) return this.values[slot] as T;
    if (hashes[slot + 1] === hash && texts[slot + 1] === text) return this.values[slot + 1] as T;
    const value = this.create(text);
    if (4 * ++this.added > this.hashes.length && this.hashes.length < this.maxSize)
      this.resize(4 * this.hashes.length);
    this.put(hash, text, value);
    return value;
  }

  private put(hash: number, text: string, value: T | undefined): void {
    const { hashes, texts, values } = this;
    const slot = hash & (hashes.length - 2);
    hashes[slot + 1] = hashes[slot];
    texts[slot + 1] = texts[slot];
    values[slot + 1] = values[slot];
    hashes[slot] = hash;
    texts[slot] = text;
    values[slot] = value;
  }

  private resize(size: number): void {
    const { hashes, texts, values } = this;
    this.hashes = new Int32Array(size);
    this.texts = Array<undefined>(size).fill(undefined);
    this.values = Array<undefined>(size).fill(undefined);
    texts.forEach((text, slot) => text !== undefined && this.put(hashes[slot], text, values[slot]));
  }
}

/**
 * Remembers a function's latest results. Keep the cache in a model, never in a module, so that it
 * goes when the model does. Training passes `Infinity`, since it holds the whole corpus anyway.
 */
export function cached<T>(create: (text: string) => T, maxSize = MOST_CACHED): (text: string) => T {
  const cache = new TextCache(create, maxSize);
  return (text) => cache.get(text);
}
