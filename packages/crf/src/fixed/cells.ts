const SLAB_CELLS = 8192;

let slab = new ArrayBuffer(0);
let used = SLAB_CELLS;

/** Zeros. Short rows share a buffer, since making one takes longer than tagging a word. */
export function newCells(length: number): Float64Array {
  if (length > SLAB_CELLS / 4) return new Float64Array(length);
  // A caller may have transferred the buffer, which empties it.
  if (8 * (used + length) > slab.byteLength) [slab, used] = [new ArrayBuffer(8 * SLAB_CELLS), 0];
  used += length;
  return new Float64Array(slab, 8 * (used - length), length);
}

export function copyOf(cells: Float64Array): Float64Array {
  const copy = newCells(cells.length);
  copy.set(cells);
  return copy;
}
