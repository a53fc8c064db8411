import { Pacer } from '@glosskit/core';
import type { Tensor } from './tensors.js';

export interface BatchLimits {
  /** The most tokens in a batch, padding included. A longer item gets a batch of its own. */
  tokens: number;
  rows?: number;
}

/** Groups items of similar length, so that little work goes on padding. */
export function batchByLength<T>(
  items: readonly T[],
  lengthOf: (item: T) => number,
  { tokens, rows = Infinity }: BatchLimits,
): T[][] {
  const batches: T[][] = [];
  let room = 0;
  for (const item of items.toSorted((a, b) => lengthOf(b) - lengthOf(a))) {
    if (room < 1) {
      batches.push([]);
      room = Math.min(rows, tokens / lengthOf(item));
    }
    batches[batches.length - 1].push(item);
    room--;
  }
  return batches;
}

/** A matrix of the rows, filled out on the right with zeros. */
export function padded(rows: readonly (readonly number[])[]): Tensor<Int32Array> {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const data = new Int32Array(rows.length * width);
  rows.forEach((row, i) => data.set(row, i * width));
  return { data, dims: [rows.length, width] };
}

/** The `ids` and `mask` inputs of a batch of token sequences. */
export function tokenInputs(
  rows: readonly (readonly number[])[],
): Record<'ids' | 'mask', Tensor<Int32Array>> {
  return { ids: padded(rows), mask: padded(rows.map((row) => row.map(() => 1))) };
}

/** Running a graph blocks the event loop: this lets timers and I/O abort the work between runs. */
export async function checkpoint(signal: AbortSignal | undefined): Promise<void> {
  await new Pacer({ signal }).pause();
}
