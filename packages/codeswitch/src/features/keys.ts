// A feature's key is a hash of its name. The hash of joined texts follows from the hashes of the
// parts, so a name such as `cases=lower,title,none` is keyed without ever being built. Models of
// versions 1 and 2 store the names, and meet the same keys.
import type { KeySink } from '@glosskit/crf';
import type { Feature } from './feature.js';

const BASE = 0x5bd1e995;

/** The key of a name that has one more UTF-16 unit in front. */
export const prependUnit = (unit: number, key: number): number => (unit + Math.imul(BASE, key)) | 0;

/** `text.charCodeAt(at)`, which V8 looks up anew for each letter once it has met strings of many layouts. */
export const unitAt = (text: string, at: number): number =>
  String.prototype.charCodeAt.call(text, at);

export function keyOf(name: string): number {
  let key = 0;
  for (let at = name.length - 1; at >= 0; at--) key = prependUnit(unitAt(name, at), key);
  return key;
}

/** A part of a name, hashed. */
export interface Piece {
  readonly text: string;
  readonly key: number;
  /** `BASE` to the power of its length. */
  readonly shift: number;
}

export function piece(text: string): Piece {
  let key = 0;
  let shift = 1;
  for (let at = text.length - 1; at >= 0; at--) {
    key = prependUnit(unitAt(text, at), key);
    shift = Math.imul(shift, BASE);
  }
  return { text, key, shift };
}

export const prepend = ({ key, shift }: Piece, rest: number): number =>
  (key + Math.imul(shift, rest)) | 0;

export const EMPTY = piece('');
const [TRUE, FALSE] = [piece('true'), piece('false')];
const DIGITS = Array.from('0123456789', piece);

export const flag = (value: boolean): Piece => (value ? TRUE : FALSE);
/** A count, or `most` if that is less. `most` is at most 9. */
export const upTo = (most: number, count: number): Piece => DIGITS[Math.min(most, count)];

export type Pattern = (first: Piece, second?: Piece, third?: Piece) => number;

/**
 * The keys of names with up to three gaps.
 *
 * @example
 * pattern('pair=* *')(piece('che'), piece('aha')) === keyOf('pair=che aha');
 */
export function pattern(name: string): Pattern {
  const [a, b, c = EMPTY, d = EMPTY] = name.split('*').map(piece);
  const [{ key: aKey, shift: aShift }, { key: bKey, shift: bShift }] = [a, b];
  const [{ key: cKey, shift: cShift }, { key: dKey }] = [c, d];
  // Written out, since this runs some thirty times for each token.
  return (first, second, third) => {
    let rest = third ? (third.key + Math.imul(third.shift, dKey)) | 0 : dKey;
    rest = (cKey + Math.imul(cShift, rest)) | 0;
    if (second) rest = (second.key + Math.imul(second.shift, rest)) | 0;
    rest = (bKey + Math.imul(bShift, rest)) | 0;
    return (aKey + Math.imul(aShift, (first.key + Math.imul(first.shift, rest)) | 0)) | 0;
  };
}

/** Keys and their values, in turn. */
export type KeyList = readonly number[];

export function keyList(features: readonly Feature[], prefix = EMPTY): KeyList {
  const list = new Array<number>(2 * features.length);
  for (let at = 0; at < features.length; at++) {
    const feature = features[at];
    const isBare = typeof feature === 'string';
    list[2 * at] = prepend(prefix, keyOf(isBare ? feature : feature[0]));
    list[2 * at + 1] = isBare ? 1 : feature[1];
  }
  return list;
}

export function addList(sink: KeySink, list: KeyList, scale = 1, prefix = EMPTY): void {
  for (let at = 0; at < list.length; at += 2)
    sink.add(prepend(prefix, list[at] | 0), scale * list[at + 1]);
}
