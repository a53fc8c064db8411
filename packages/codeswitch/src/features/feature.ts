import type { Counter } from '../counter.js';

/** A bare name has the value 1. */
export type Feature = string | [name: string, value: number];

/** A smaller value needs a larger weight, so it is regularised more: that suits rare features. */
export function scaled(scale: number, features: readonly Feature[]): Feature[] {
  return features.map((each) =>
    typeof each === 'string' ? [each, scale] : [each[0], each[1] * scale],
  );
}

/** Each label's share, which is lower where there are few observations. */
export function shares(name: string, counter: Counter<string> | undefined): Feature[] {
  if (!counter) return [`${name}=none`];
  const total = counter.total() + 0.5;
  return Array.from(counter, ([label, count]) => [`${name}=${label}`, count / total]);
}

/** Bins a number on a logarithmic scale, from -5 to 5. */
export function bin(value: number): number {
  return Math.sign(value) * Math.min(5, Math.round(Math.log2(1 + Math.abs(value))));
}

export function sum(values: readonly number[]): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

/** Quicker than `fill` for a short row. */
export function zeros(length: number): number[] {
  const row = new Array<number>(length);
  for (let at = 0; at < length; at++) row[at] = 0;
  return row;
}
