// Sums rows of f32 weights that are found by 32-bit keys. src/keyed/scorer.ts fills batches.
//
//   slot:  u32 key, u32 row, or 0 if it is empty
//   entry: u32 key, u32 row if that is known already, f32 value, u32 row to add to

const ENTRY: usize = 16;

let slots: usize = 0;
let shift: u32 = 0;

/** `table` is zeroed, and has 2^bits slots. */
export function configureKeys(table: usize, bits: u32): void {
  slots = table;
  shift = 32 - bits;
}

/** The slot that holds the key, or the empty one where it belongs. */
export function slotOfKey(key: u32): usize {
  let index = (key * 0x9e3779b1) >>> shift;
  // One test, since which of the two ends the search cannot be predicted.
  while (
    (<i32>(load<u32>(slots + index * 8) !== key)) & (<i32>(load<u32>(slots + index * 8, 4) !== 0))
  ) {
    index = (index + 1) & (u32.MAX_VALUE >>> shift);
  }
  return slots + index * 8;
}

/** Adds each entry's row, times its value, in order. `zeros` stands in for an unknown key's row. */
export function addKeyedRows(first: usize, end: usize, zeros: usize, width: usize): void {
  // The rows are found and touched first, so that their cache misses overlap.
  let unused: u32 = 0;
  for (let entry = first; entry < end; entry += ENTRY) {
    const row = load<u32>(entry, 4);
    const found = row ? row : load<u32>(slotOfKey(load<u32>(entry)), 4);
    const source = select<usize>(found, zeros, found);
    store<u32>(entry, source, 4);
    unused ^= load<u32>(source) ^ load<u32>(source + width - 4);
  }
  store<u32>(first, unused);
  for (let entry = first; entry < end; entry += ENTRY) {
    const source = <usize>load<u32>(entry, 4);
    const value = v128.load_splat<f32>(entry, 8);
    const target = <usize>load<u32>(entry, 12);
    for (let at: usize = 0; at < width; at += 16) {
      const term = f32x4.mul(value, v128.load(source + at));
      v128.store(target + at, f32x4.add(v128.load(target + at), term));
    }
  }
}
