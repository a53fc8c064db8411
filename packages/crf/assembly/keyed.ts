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

function homeOf(key: u32): u32 {
  return (key * 0x9e3779b1) >>> shift;
}

/** The slot that holds the key, or the empty one where it belongs. */
export function slotOfKey(key: u32): usize {
  let index = homeOf(key);
  // One test, since which of the two ends the search cannot be predicted.
  while (
    (<i32>(load<u32>(slots + index * 8) !== key)) & (<i32>(load<u32>(slots + index * 8, 4) !== 0))
  ) {
    index = (index + 1) & (u32.MAX_VALUE >>> shift);
  }
  return slots + index * 8;
}

/**
 * Finds each entry's row, drops those that have none, and returns the new end. Slots and rows are
 * drawn into the cache by loops in which no branch depends on a load, so that the misses overlap.
 */
function findRows(first: usize, end: usize, width: usize): usize {
  let unused: u32 = 0;
  for (let entry = first; entry < end; entry += ENTRY)
    unused ^= load<u32>(slots + homeOf(load<u32>(entry)) * 8);
  let kept = first;
  for (let entry = first; entry < end; entry += ENTRY) {
    const found = load<u32>(inline.always(slotOfKey(load<u32>(entry))), 4);
    const row = select(load<u32>(entry, 4), found, load<u32>(entry, 4));
    v128.store(kept, v128.load(entry));
    store<u32>(kept, row, 4);
    kept += select(ENTRY, 0, row);
  }
  for (let entry = first; entry < kept; entry += ENTRY) {
    const row = <usize>load<u32>(entry, 4);
    unused ^= load<u32>(row) ^ load<u32>(row + (width >> 1)) ^ load<u32>(row + width - 4);
  }
  store<u32>(first, unused);
  return kept;
}

function addColumns(start: usize, stop: usize, column: usize, isWide: bool): void {
  const target = load<u32>(start, 12) + column;
  let a = v128.load(target);
  let b = v128.load(target, 16);
  let c = isWide ? v128.load(target, 32) : a;
  let d = isWide ? v128.load(target, 48) : a;
  for (let entry = start; entry < stop; entry += ENTRY) {
    const value = v128.load_splat<f32>(entry, 8);
    const source = load<u32>(entry, 4) + column;
    a = f32x4.add(a, f32x4.mul(value, v128.load(source)));
    b = f32x4.add(b, f32x4.mul(value, v128.load(source, 16)));
    if (!isWide) continue;
    c = f32x4.add(c, f32x4.mul(value, v128.load(source, 32)));
    d = f32x4.add(d, f32x4.mul(value, v128.load(source, 48)));
  }
  v128.store(target, a);
  v128.store(target, b, 16);
  if (!isWide) return;
  v128.store(target, c, 32);
  v128.store(target, d, 48);
}

/** Adds each entry's row, times its value, in order. `width` is a multiple of 32. */
export function addKeyedRows(first: usize, batchEnd: usize, width: usize): void {
  const end = findRows(first, batchEnd, width);
  for (let start = first, stop = first; start < end; start = stop) {
    const target = <usize>load<u32>(start, 12);
    while (stop < end && load<u32>(stop, 12) === target) stop += ENTRY;
    // The sums for one target stay in registers, sixteen columns at a time and then eight.
    let column: usize = 0;
    for (; column + 64 <= width; column += 64) inline.always(addColumns(start, stop, column, true));
    if (column < width) inline.always(addColumns(start, stop, column, false));
  }
}
