// A hash table of attributes, and the sums of their weights. src/fixed/attributes.ts fills batches.
//
//   entry: u64 fingerprint, which is never 0; f64 value; u32 position; u32 for results
//   slot:  u64 fingerprint, then one of
//            u32 id + 1
//            u32 label, f32 weight
//            ~address of its weights, u32 their size in bytes + whether they are dense
//
// Stores are costly in JavaScript. So it gives the position only in an item's first entry, and a
// value only where there is one, with 1 as the result.
import { addTo, multiplyAdd } from './rows';

const ENTRY: usize = 24;
const ENTRY_VALUE: usize = 8;
const ENTRY_POSITION: usize = 16;
const ENTRY_RESULT: usize = 20;
const SLOT: usize = 16;
const MIXER: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

let top: usize = (__heap_base + 63) & ~63;
let slots: usize = 0;
let slotBytes: usize = 0;
let count: u32 = 0;

/** Zeroed memory, which is never freed. */
export function allocate(bytes: usize): usize {
  const start = top;
  top = (top + bytes + 7) & ~7;
  const missing = <i32>(top >>> 16) + 1 - memory.size();
  if (missing > 0) memory.grow(max(missing, memory.size() >> 2));
  return start;
}

/** A table is two thirds full at most. */
function isCrowded(attributes: u32): bool {
  return attributes * 24 > slotBytes;
}

export function createDictionary(expected: u32): void {
  slotBytes = 1024;
  while (isCrowded(expected)) slotBytes *= 2;
  slots = (allocate(slotBytes + SLOT) + SLOT - 1) & ~(SLOT - 1);
}

function homeOf(fingerprint: u64): usize {
  return (<usize>((fingerprint * MIXER) >>> 32)) & (slotBytes - SLOT);
}

/** The slot that holds the fingerprint, or the empty one where it belongs. */
function findSlot(fingerprint: u64, home: usize): usize {
  let offset = home;
  // One test, since which of the two ends the search cannot be predicted.
  while (
    (<i32>(load<u64>(slots + offset) !== fingerprint)) & (<i32>(load<u64>(slots + offset) !== 0))
  ) {
    offset = (offset + SLOT) & (slotBytes - 1);
  }
  return slots + offset;
}

function growSlots(): void {
  const old = slots;
  const end = old + slotBytes;
  createDictionary(count);
  for (let from = old; from < end; from += SLOT) {
    const fingerprint = load<u64>(from);
    if (fingerprint) v128.store(findSlot(fingerprint, homeOf(fingerprint)), v128.load(from));
  }
}

/**
 * Completes each entry, leaves its home as its result, and draws that slot into the cache. No
 * branch depends on a load, so the misses overlap.
 */
function prepare(first: usize, end: usize): void {
  let unused: u32 = 0;
  let position: u32 = 0;
  for (let entry = first; entry < end; entry += ENTRY) {
    position = max(position, load<u32>(entry, ENTRY_POSITION));
    store<u32>(entry, position, ENTRY_POSITION);
    const hasValue = load<u32>(entry, ENTRY_RESULT);
    store<u64>(
      entry,
      select(load<u64>(entry, ENTRY_VALUE), reinterpret<u64>(1.0), hasValue),
      ENTRY_VALUE,
    );
    const home = homeOf(load<u64>(entry));
    store<u32>(entry, home, ENTRY_RESULT);
    unused ^= load<u32>(slots + home);
  }
  store<u32>(end, unused);
}

/** Adds the batch's new attributes, and leaves each entry's id as its result. */
export function internBatch(first: usize, end: usize): void {
  prepare(first, end);
  for (let entry = first; entry < end; entry += ENTRY) {
    const fingerprint = load<u64>(entry);
    const slot = inline.always(findSlot(fingerprint, homeOf(fingerprint)));
    if (!load<u32>(slot, 8)) store<u32>(slot, ++count, 8);
    store<u64>(slot, fingerprint);
    store<u32>(entry, load<u32>(slot, 8) - 1, ENTRY_RESULT);
    if (isCrowded(count)) growSlots();
  }
}

/**
 * Adds one of the attributes that were expected, and returns where to write its weights: pairs of a
 * u32 label and an f32, or if dense an f32 for every label, padded to a multiple of eight.
 */
export function addWeighted(entry: usize, weightBytes: usize, isDense: bool): usize {
  const fingerprint = load<u64>(entry);
  const slot = findSlot(fingerprint, homeOf(fingerprint));
  store<u64>(slot, fingerprint);
  if (weightBytes <= 8) return slot + 8;
  const weights = allocate(weightBytes);
  store<u32>(slot, ~weights, 8);
  store<u32>(slot, weightBytes + <usize>isDense, 12);
  return weights;
}

function twoWeights(at: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load_zero<u64>(at));
}

/**
 * Adds to `row` the listed dense entries that have the position of `first`, and returns the next.
 * Sums stay in registers, eight columns at a time.
 */
function addDense(first: usize, row: usize): usize {
  const position = load<u32>(first, ENTRY_POSITION);
  const bytes = load<u32>(first, 4) - load<u32>(first, ENTRY_RESULT);
  let entry = first;
  for (let column: usize = 0; column < bytes; column += 32, row += 64) {
    let a = v128.load(row);
    let b = v128.load(row, 16);
    let c = v128.load(row, 32);
    let d = v128.load(row, 48);
    entry = first;
    do {
      const values = v128.load_splat<f64>(entry, ENTRY_VALUE);
      const at = load<u32>(entry, ENTRY_RESULT) + column;
      a = multiplyAdd(a, values, twoWeights(at));
      b = multiplyAdd(b, values, twoWeights(at + 8));
      c = multiplyAdd(c, values, twoWeights(at + 16));
      d = multiplyAdd(d, values, twoWeights(at + 24));
      entry = load<u32>(entry);
    } while (entry && load<u32>(entry, ENTRY_POSITION) === position);
    v128.store(row, a);
    v128.store(row, b, 16);
    v128.store(row, c, 32);
    v128.store(row, d, 48);
  }
  return entry;
}

/** Adds each entry's weights to its position's row. A dense row adds zeros past its last label. */
export function scoreBatch(first: usize, end: usize, scores: usize, width: usize): void {
  prepare(first, end);
  // Which kind comes next cannot be predicted, so the entries are linked into a list of each kind.
  // An entry's fingerprint gives way to the earlier entry of its list and the end of its weights.
  let dense: usize = 0;
  let sparse: usize = 0;
  let unused: u32 = 0;
  for (let entry = first; entry < end; entry += ENTRY) {
    // An empty slot reads as a weight of 0.
    const slot = inline.always(findSlot(load<u64>(entry), load<u32>(entry, ENTRY_RESULT)));
    const address = ~load<i32>(slot, 8);
    const weights = select<usize>(address, slot + 8, address >= 0);
    const shape = select<u32>(load<u32>(slot, 12), 8, address >= 0);
    const isDense = shape & 1;
    unused ^= load<u32>(weights);
    store<u32>(entry, select(dense, sparse, isDense));
    store<u32>(entry, weights + (shape & ~1), 4);
    store<u32>(entry, weights, ENTRY_RESULT);
    dense = select(entry, dense, isDense);
    sparse = select(sparse, entry, isDense);
  }
  store<u32>(end, unused);
  while (dense) dense = addDense(dense, scores + load<u32>(dense, ENTRY_POSITION) * width);
  for (let entry = sparse; entry; entry = load<u32>(entry)) {
    const value = load<f64>(entry, ENTRY_VALUE);
    const row = scores + load<u32>(entry, ENTRY_POSITION) * width;
    const stop = load<u32>(entry, 4);
    for (let at = load<u32>(entry, ENTRY_RESULT); at < stop; at += 8)
      addTo(row + load<u32>(at) * 8, value * load<f32>(at, 4));
  }
}
