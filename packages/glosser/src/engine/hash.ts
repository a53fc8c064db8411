// Saved weights are keyed by these hashes: changing either function changes the model format.
import { fnv1a } from '@glosskit/core';

/** The hash of a text, or of a part of it without copying that out. */
export function hashText(text: string, start = 0, end = text.length): number {
  return mix(fnv1a(text, start, end), end - start);
}

export const hashOfStart = (text: string, length: number): number =>
  hashText(text, 0, Math.min(length, text.length));

export const hashOfEnd = (text: string, length: number): number =>
  hashText(text, Math.max(0, text.length - length), text.length);

export function mix(a: number, b: number): number {
  let hash = (((Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + b) | 0) + 0x632be5ab) | 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}

export function mix3(a: number, b: number, c: number): number {
  return mix(mix(a, b), c);
}

/** Gives each kind of feature or count a hash of its name. */
export function hashNames<const Name extends string>(...names: Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name) => [name, hashText(name)])) as Record<Name, number>;
}

/** Groups counts as 0, 1, 2, 3-4, 5-8 and so on. */
export function countBucket(count: number): number {
  return count <= 0 ? 0 : 33 - Math.clz32(count - 1);
}
