import { crfError } from '../errors.js';
import { Heap, Scratch } from '../kernel/heap.js';
import type { ItemList } from './item-list.js';
import type { Attribute, Item } from './types.js';

/** assembly/dictionary.ts has the formats. */
const ENTRY_WORDS = 6;
const ENTRY_POSITION = 4;
const ENTRY_RESULT = 5;
const LOW_FACTOR = 0x2c1b3c6d;
const HIGH_FACTOR = 0x297a2d39;

// These two are constants, so that V8 does not look them up again for each letter.
const unitAt = Function.prototype.call.bind(Reflect.get(String.prototype, 'charCodeAt')) as (
  text: string,
  at: number,
) => number;
const stir = (hash: number, word: number, factor: number): number => {
  const product = Math.imul(hash ^ word, factor);
  return (product << 15) | (product >>> 17);
};

/** Writes the entry's value, if it has one, and returns its attribute. */
function writeValue(entry: Item[number], u32: Uint32Array, f64: Float64Array, at: number) {
  if (typeof entry !== 'object') return entry;
  f64[(at >> 1) + 1] = checkValue(entry?.[0], entry?.[1]);
  u32[at + ENTRY_RESULT] = 1;
  return entry[0];
}

/**
 * The kernel's hash table of attributes.
 *
 * Looking strings up is most of tagging. They are new at every call, made by joining or slicing,
 * and V8's `Map` is at its slowest on those. Here each is read once, for a fingerprint of 63 bits.
 * Its seed is random, so no text can be made to collide: among a million attributes, the chance
 * that any two are taken for one is about one in 20 million.
 */
export class AttributeTable {
  private readonly batch: Scratch;
  private readonly seeds = Int32Array.of(Math.random() * 2 ** 32, Math.random() * 2 ** 32);

  constructor(
    private readonly heap: Heap,
    expectedSize: number,
  ) {
    heap.checkRoom(48 * expectedSize);
    heap.kernel.createDictionary(expectedSize);
    this.batch = new Scratch(heap);
  }

  /** Writes an entry for each attribute into the kernel. Returns where they start and end. */
  writeBatch(items: readonly Item[]): [number, number] {
    let count = 0;
    for (let position = 0; position < items.length; position++)
      count += checkItem(items[position], position).length;
    const first = this.batch.reserve(4 * ENTRY_WORDS * (count + 1));
    const { u32, f64 } = this.heap.views;
    const lowSeed = this.seeds[0];
    const highSeed = this.seeds[1];
    let at = first >> 2;
    u32.fill(0, at, at + ENTRY_WORDS * count);
    for (let position = 0; position < items.length; position++) {
      const item = items[position];
      u32[at + ENTRY_POSITION] = position;
      for (let i = 0; i < item.length; i++, at += ENTRY_WORDS) {
        const entry = item[i];
        const attribute = typeof entry === 'string' ? entry : writeValue(entry, u32, f64, at);
        let low = lowSeed;
        let high = highSeed;
        if (typeof attribute === 'string') {
          // V8 has many layouts of strings, and would look `length` up by the layout.
          const text = `${attribute}`;
          for (let k = 0, units = text.length; k < units; k++) {
            const unit = unitAt(text, k);
            low = stir(low, unit, LOW_FACTOR);
            high = stir(high, unit, HIGH_FACTOR);
          }
        } else {
          f64[at >> 1] = checkNumber(attribute);
          low = stir(stir(~low, u32[at], LOW_FACTOR), u32[at + 1], LOW_FACTOR);
          high = stir(stir(~high, u32[at + 1], HIGH_FACTOR), u32[at], HIGH_FACTOR);
        }
        u32[at] = low | 1;
        u32[at + 1] = high;
      }
    }
    return [first, 4 * at];
  }
}

/** Numbers attributes in the order in which they first occur. */
export class AttributeInterner {
  private readonly heap = new Heap();
  private readonly table = new AttributeTable(this.heap, 0);
  private readonly attributes: Attribute[] = [];

  intern(items: readonly Item[], list: ItemList): void {
    const { attributes } = this;
    const [first, end] = this.table.writeBatch(items);
    this.heap.checkRoom(4 * (end - first) + 96 * attributes.length);
    this.heap.kernel.internBatch(first, end);
    const { u32 } = this.heap.views;
    let at = (first >> 2) + ENTRY_RESULT;
    for (const item of items) {
      for (let i = 0; i < item.length; i++, at += ENTRY_WORDS) {
        const entry = item[i];
        list.add(u32[at], typeof entry === 'object' ? entry[1] : 1);
        if (u32[at] === attributes.length)
          attributes.push(detached(typeof entry === 'object' ? entry[0] : entry));
      }
      list.endItem();
    }
  }

  list(): Attribute[] {
    return this.attributes;
  }
}

/** A slice would keep alive the whole text that it was cut from. */
const detached = (attribute: Attribute): Attribute =>
  typeof attribute === 'string' ? ` ${attribute}`.slice(1) : checkNumber(attribute);

/** A string would otherwise pass as a list of its letters. */
function checkItem(item: Item, position: number): Item {
  if (Array.isArray(item)) return item as Item;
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
