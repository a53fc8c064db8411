import { crfError } from '../errors.js';
import { Heap, Scratch } from '../kernel/heap.js';
import type { Attribute, Item } from './types.js';

/** An entry's value, position, result and key header. assembly/dictionary.ts has the formats. */
const ENTRY_HEADER_BYTES = 20;
const numberValue = new Float64Array(1);
const numberUnits = new Uint16Array(numberValue.buffer);
/** How many arguments to pass to `String.fromCharCode` at once. */
const CHUNK = 8192;

const keyUnits = (attribute: Attribute) =>
  typeof attribute === 'string' ? attribute.length : numberUnits.length;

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
      const units = keyUnits(attribute);
      if (at + ENTRY_HEADER_BYTES + 2 * units + 16 > limit) return -1;
      const next = (at + ENTRY_HEADER_BYTES + 2 * units + 7) & ~7;
      const first = (at + ENTRY_HEADER_BYTES) >> 1;
      f64[(next >> 3) - 1] = 0;
      f64[at >> 3] = typeof entry === 'object' ? checkValue(attribute, entry?.[1]) : 1;
      u32[(at >> 2) + 2] = position;
      if (typeof attribute === 'string') {
        u32[(at >> 2) + 4] = 4 * units;
        for (let k = 0; k < units; k++) u16[first + k] = attribute.charCodeAt(k);
      } else {
        u32[(at >> 2) + 4] = 4 * units + 1;
        numberValue[0] = checkNumber(attribute);
        for (let k = 0; k < units; k++) u16[first + k] = numberUnits[k];
      }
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

  /** Writes the id of each of the items' `count` entries to `ids`, from `offset` on. */
  intern(items: readonly Item[], count: number, ids: Int32Array, offset: number): void {
    const [first, end] = this.table.writeBatch(items);
    this.heap.checkRoom(4 * (end - first) + 48 * this.keys.length);
    this.heap.kernel.internBatch(first, end);
    const { u32 } = this.heap.views;
    for (let i = 0, at = first >> 2; i < count; i++, at += 2) {
      ids[offset + i] = u32[at];
      if (u32[at + 1] !== 0) this.keys.push(u32[at + 1]);
    }
  }

  list(): Attribute[] {
    const { u16, u32 } = this.heap.views;
    return this.keys.map((key) => {
      const header = u32[key >> 2];
      const first = (key >> 1) + 2;
      const end = first + (header >>> 2);
      if (header & 1) {
        numberUnits.set(u16.subarray(first, end));
        return numberValue[0];
      }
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
