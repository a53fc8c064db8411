// A hash table of attributes, and the sums of their weights. src/fixed/attributes.ts fills batches.
//
//   key:    u32 size in bytes * 2 + whether it is a number, its bytes, zeros up to a multiple of 8
//   entry:  f64 value, u32 position, u32 for results, key
//   record: u32 id, u32 size of its weights in bytes + whether they are dense, key, weights
//   slot:   u32 hash, u32 record
import { addTo, multiplyAdd } from './rows';

const ENTRY_KEY: usize = 16;
const ENTRY_RESULT: usize = 12;
const RECORD_KEY: usize = 8;
const MIXER: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

let top: usize = (__heap_base + 63) & ~63;
let seed: u64 = 0;
let slots: usize = 0;
let slotBytes: usize = 0;
let recordCount: u32 = 0;

/** Zeroed memory, which is never freed. */
export function allocate(bytes: usize): usize {
  const start = top;
  top = (top + bytes + 7) & ~7;
  const missing = <i32>(top >>> 16) + 1 - memory.size();
  if (missing > 0) memory.grow(max(missing, memory.size() >> 2));
  return start;
}

export function createDictionary(hashSeed: u32, expected: usize): void {
  seed = hashSeed * MIXER;
  slotBytes = 1024;
  while (slotBytes < expected * 12) slotBytes *= 2;
  slots = allocate(slotBytes);
}

function keyBytes(key: usize): usize {
  return ((load<u32>(key) >>> 1) + 4 + 7) & ~7;
}

function nextEntry(entry: usize): usize {
  return entry + ENTRY_KEY + keyBytes(entry + ENTRY_KEY);
}

function hashOf(key: usize): u32 {
  let hash = seed;
  for (let at = key, end = key + keyBytes(key); at < end; at += 8) {
    hash = (hash ^ load<u64>(at)) * MIXER;
    hash ^= hash >>> 32;
  }
  return <u32>((hash * MIXER) >>> 32);
}

function slotAt(index: u32): usize {
  return slots + ((index * 8) & (slotBytes - 1));
}

/** The slot that holds the key, or the empty one where it belongs. */
function findSlot(key: usize, hash: u32): usize {
  const size = keyBytes(key);
  let slot = slotAt(hash);
  for (let index = hash; load<u32>(slot, 4); slot = slotAt(++index)) {
    if (load<u32>(slot) !== hash) continue;
    const stored = load<u32>(slot, 4) + RECORD_KEY;
    let at: usize = 0;
    while (at < size && load<u64>(stored + at) === load<u64>(key + at)) at += 8;
    if (at === size) break;
  }
  return slot;
}

function doubleSlots(): void {
  const old = slots;
  const end = old + slotBytes;
  slotBytes *= 2;
  slots = allocate(slotBytes);
  for (let from = old; from < end; from += 8) {
    if (!load<u32>(from, 4)) continue;
    let index = load<u32>(from);
    while (load<u32>(slotAt(index), 4)) index++;
    store<u64>(slotAt(index), load<u64>(from));
  }
}

function insert(slot: usize, key: usize, hash: u32, weightBytes: usize): usize {
  const record = allocate(RECORD_KEY + keyBytes(key) + weightBytes);
  store<u32>(record, recordCount++);
  memory.copy(record + RECORD_KEY, key, keyBytes(key));
  store<u32>(slot, hash);
  store<u32>(slot, record, 4);
  if (recordCount * 12 > slotBytes) doubleSlots();
  return record;
}

/** Leaves each entry's hash as its result, and draws its slot and record into the cache. */
function prepare(first: usize, end: usize): void {
  for (let entry = first; entry < end; entry = nextEntry(entry)) {
    store<u32>(entry, hashOf(entry + ENTRY_KEY), ENTRY_RESULT);
  }
  // No branch here depends on a load from the table, so the cache misses overlap.
  let unused: u32 = 0;
  for (let entry = first; entry < end; entry = nextEntry(entry)) {
    unused ^= load<u32>(load<u32>(slotAt(load<u32>(entry, ENTRY_RESULT)), 4) + RECORD_KEY);
  }
  store<u32>(end, unused);
}

/** Adds the batch's new keys. Over the batch it writes each entry's id, and its record if new. */
export function internBatch(first: usize, end: usize): void {
  prepare(first, end);
  for (let entry = first, out = first; entry < end; out += 8) {
    const next = nextEntry(entry);
    const hash = load<u32>(entry, ENTRY_RESULT);
    const slot = findSlot(entry + ENTRY_KEY, hash);
    const known = <usize>load<u32>(slot, 4);
    const added = known ? 0 : insert(slot, entry + ENTRY_KEY, hash, 0);
    store<u32>(out, load<u32>(known | added));
    store<u32>(out, added ? added + RECORD_KEY : 0, 4);
    entry = next;
  }
}

/**
 * Adds one new key, and returns where to write its weights: pairs of a u32 label and an f32, or
 * if dense an f32 for every label, padded to a multiple of four.
 */
export function addWeighted(entry: usize, weightBytes: usize, isDense: bool): usize {
  const key = entry + ENTRY_KEY;
  const hash = hashOf(key);
  const record = insert(findSlot(key, hash), key, hash, weightBytes);
  store<u32>(record, weightBytes + <usize>isDense, 4);
  return record + RECORD_KEY + keyBytes(key);
}

/** Adds each entry's weights to its position's row. A dense row adds zeros past its last label. */
export function scoreBatch(first: usize, end: usize, scores: usize, width: usize): void {
  prepare(first, end);
  for (let entry = first; entry < end; entry = nextEntry(entry)) {
    const key = entry + ENTRY_KEY;
    const record = <usize>load<u32>(findSlot(key, load<u32>(entry, ENTRY_RESULT)), 4);
    if (!record) continue;
    const value = load<f64>(entry);
    const shape = <usize>load<u32>(record, 4);
    let row = scores + load<u32>(entry, 8) * width;
    let at = record + RECORD_KEY + keyBytes(key);
    const stop = at + (shape & ~1);
    if (shape & 1) {
      const values = f64x2.splat(value);
      for (; at < stop; at += 16, row += 32) {
        const low = f64x2.promote_low_f32x4(v128.load_zero<u64>(at));
        const high = f64x2.promote_low_f32x4(v128.load_zero<u64>(at, 8));
        v128.store(row, multiplyAdd(v128.load(row), values, low));
        v128.store(row, multiplyAdd(v128.load(row, 16), values, high), 16);
      }
    } else {
      for (; at < stop; at += 8) addTo(row + load<u32>(at) * 8, value * load<f32>(at, 4));
    }
  }
}
