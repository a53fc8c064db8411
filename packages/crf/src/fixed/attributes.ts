import { crfError } from '../errors.js';
import { Heap, Scratch } from '../kernel/heap.js';
import type { ItemList } from './item-list.js';
import type { Attribute, Item } from './types.js';

/** An entry's value, position, result and key header. assembly/dictionary.ts has the formats. */
const ENTRY_HEADER_BYTES = 20;
const NUMBER_ENTRY_BYTES = 32;
/** A number's key is 4 unused bytes, which align it, and its 8. */
const NUMBER_KEY_HEADER = 2 * 12 + 1;
/** How many arguments to pass to `String.fromCharCode` at once. */
const CHUNK = 8192;

function writeNumberEntry(
  u32: Uint32Array,
  f64: Float64Array,
  at: number,
  attribute: number,
  value: number,
  position: number,
): void {
  f64[at >> 3] = value;
  u32[(at >> 2) + 2] = position;
  u32[(at >> 2) + 4] = NUMBER_KEY_HEADER;
  u32[(at >> 2) + 5] = 0;
  f64[(at >> 3) + 3] = attribute;
}

/**
 * The kernel's hash table of attributes.
 *
 * Looking strings up is most of tagging. They are new at every call, made by joining or slicing,
 * and V8's `Map` is at its slowest on those. Here JavaScript only copies their characters.
 */
export class AttributeTable {
  private readonly batch: Scratch;

  constructor(
    private readonly heap: Heap,
    expectedSize: number,
  ) {
    // The seed is random so that no text is always slow. No result depends on it.
    heap.kernel.createDictionary(Math.random() * 2 ** 32, expectedSize);
    this.batch = new Scratch(heap);
  }

  /** Copies the items into the kernel. Returns where their entries start and end. */
  writeBatch(items: readonly Item[]): [number, number] {
    for (;;) {
      const { address, size } = this.batch;
      let end = address;
      for (let position = 0; position < items.length && end >= 0; position++) {
        end = this.writeItem(items[position], position, end, address + size);
      }
      if (end >= 0) return [address, end];
      this.batch.reserve(size + 1);
    }
  }

  /** Returns the end of what it wrote, or -1 if there is no room. */
  private writeItem(item: Item, position: number, start: number, limit: number): number {
    checkItem(item, position);
    const { u16, u32, f64 } = this.heap.views;
    let at = start;
    for (let i = 0; i < item.length; i++) {
      const entry = item[i];
      const attribute = typeof entry === 'object' ? entry?.[0] : entry;
      const value = typeof entry === 'object' ? checkValue(attribute, entry?.[1]) : 1;
      if (typeof attribute !== 'string') {
        if (at + NUMBER_ENTRY_BYTES + 8 > limit) return -1;
        writeNumberEntry(u32, f64, at, checkNumber(attribute), value, position);
        at += NUMBER_ENTRY_BYTES;
        continue;
      }
      const units = attribute.length;
      if (at + ENTRY_HEADER_BYTES + 2 * units + 16 > limit) return -1;
      const next = (at + ENTRY_HEADER_BYTES + 2 * units + 7) & ~7;
      const first = (at + ENTRY_HEADER_BYTES) >> 1;
      f64[(next >> 3) - 1] = 0;
      f64[at >> 3] = value;
      u32[(at >> 2) + 2] = position;
      u32[(at >> 2) + 4] = 4 * units;
      for (let k = 0; k < units; k++) u16[first + k] = attribute.charCodeAt(k);
      at = next;
    }
    return at;
  }
}

/** Numbers attributes in the order in which they first occur. */
export class AttributeInterner {
  private readonly heap = new Heap();
  private readonly table = new AttributeTable(this.heap, 0);
  private readonly keys: number[] = [];

  intern(items: readonly Item[], list: ItemList): void {
    const [first, end] = this.table.writeBatch(items);
    this.heap.checkRoom(4 * (end - first) + 48 * this.keys.length);
    this.heap.kernel.internBatch(first, end);
    const { u32 } = this.heap.views;
    let at = first >> 2;
    for (const item of items) {
      for (let i = 0; i < item.length; i++, at += 2) {
        const entry = item[i];
        list.add(u32[at], typeof entry === 'object' ? entry[1] : 1);
        if (u32[at + 1] !== 0) this.keys.push(u32[at + 1]);
      }
      list.endItem();
    }
  }

  list(): Attribute[] {
    const { u16, u32, f64 } = this.heap.views;
    return this.keys.map((key) => {
      const header = u32[key >> 2];
      const first = (key >> 1) + 2;
      const end = first + (header >>> 2);
      if (header & 1) return f64[(key >> 3) + 1];
      let text = '';
      for (let at = first; at < end; at += CHUNK) {
        const units = u16.subarray(at, Math.min(end, at + CHUNK));
        text += Reflect.apply(String.fromCharCode, null, units) as string;
      }
      return text;
    });
  }
}

/** A string would otherwise pass as a list of its letters. */
function checkItem(item: unknown, position: number): void {
  if (Array.isArray(item)) return;
  const remedy = "Give each item as an array of attributes, such as ['w=dog', ['length', 3]].";
  throw crfError('crf-invalid-input', `Item ${position + 1} is not an array.`, remedy);
}

function checkValue(attribute: Attribute, value: number): number {
  if (Number.isFinite(value)) return value;
  const message = `The attribute "${attribute}" has the value ${value}.`;
  throw crfError('crf-invalid-input', message, 'Give it a finite number.');
}

function checkNumber(attribute: number): number {
  // Adding 0 turns -0 into 0.
  if (Number.isFinite(attribute)) return attribute + 0;
  const remedy = 'Give a string, an integer, or a pair of one and its value.';
  throw crfError('crf-invalid-input', `${attribute} is not an attribute.`, remedy);
}
