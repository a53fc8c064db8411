import { getOrCreate } from './tally.js';

const FILTER_BITS = 20;

function bitOf(text: string, start: number, end: number): number {
  let hash = 0;
  for (let i = start; i < end; i++) hash = Math.imul(hash + text.charCodeAt(i), 0x9e3779b1);
  return hash >>> (32 - FILTER_BITS);
}

/** A map that is asked for every span of a text, and rules most out without copying them. */
export class SpanMap<Value> {
  private readonly values = new Map<string, Value>();
  private readonly filter = new Int32Array(2 ** FILTER_BITS / 32);

  get(text: string, start: number, end: number): Value | undefined {
    const bit = bitOf(text, start, end);
    const mayHave = (this.filter[bit >>> 5] & (1 << bit)) !== 0;
    return mayHave ? this.values.get(text.slice(start, end)) : undefined;
  }

  getOrCreate(key: string, create: () => Value): Value {
    const bit = bitOf(key, 0, key.length);
    this.filter[bit >>> 5] |= 1 << bit;
    return getOrCreate(this.values, key, create);
  }
}
