import { piece, type Piece } from './keys.js';

/** A bare name has the value 1. */
export type Feature = string | [name: string, value: number];

/** A smaller value needs a larger weight, so it is regularised more: that suits rare features. */
export function scaled(scale: number, features: readonly Feature[]): Feature[] {
  return features.map((each) =>
    typeof each === 'string' ? [each, scale] : [each[0], each[1] * scale],
  );
}

/** Bins a number on a logarithmic scale, from -5 to 5. */
export function bin(value: number): number {
  return Math.sign(value) * Math.min(5, Math.round(Math.log2(1 + Math.abs(value))));
}

const BINS = Array.from({ length: 11 }, (_, at) => piece(String(at - 5)));

export const binOf = (value: number): Piece => BINS[bin(value) + 5];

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
