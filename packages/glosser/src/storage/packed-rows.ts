import { hashText } from '../engine/hash.js';
import { IntMap } from '../engine/int-map.js';
import { joined, PackedCounts, wordsOf } from './packed-counts.js';
import { Row, type Key } from './row.js';

const HEADER = 2;
const decoder = new TextDecoder();

export const hashOf = (key: Key): number => (typeof key === 'number' ? key | 0 : hashText(key));

/**
 * Frozen rows, each decoded when it is first asked for.
 *
 * Layout: the number of rows; the length of the index; the index, from a key's hash (or the next
 * free one) to its row's number plus 1; where each row starts; the rows, as lines of JSON.
 */
export class PackedRows {
  private readonly index: PackedCounts;
  private readonly starts: Int32Array;
  private readonly text: Uint8Array;
  private readonly rows: (Row | undefined)[];

  /** `decoded` are the rows that were packed, in their order, if they are still at hand. */
  constructor(section: ArrayBufferView, decoded?: Row[]) {
    const words = wordsOf(section);
    const [size, indexLength] = words;
    const end = HEADER + indexLength + size + 1;
    this.index = new PackedCounts(words.subarray(HEADER, HEADER + indexLength));
    this.starts = words.subarray(HEADER + indexLength, end);
    this.text = new Uint8Array(words.buffer, words.byteOffset + 4 * end, this.starts[size]);
    this.rows = decoded ?? Array<Row | undefined>(size).fill(undefined);
  }

  get size(): number {
    return this.rows.length;
  }

  find(key: Key, hash: number): Row | undefined {
    for (let slot = hash; ; slot = (slot + 1) | 0) {
      const place = this.index.get(slot);
      if (place === 0) return undefined;
      const row = this.at(place - 1);
      if (row.key === key) return row;
    }
  }

  all(): Row[] {
    return this.rows.map((_, place) => this.at(place));
  }

  private at(place: number): Row {
    return this.rows[place] ?? this.decode(place);
  }

  private decode(place: number): Row {
    const line = decoder.decode(this.text.subarray(this.starts[place], this.starts[place + 1]));
    const [key, values, counts] = JSON.parse(line) as [Key, string[], number[]];
    return (this.rows[place] = new Row(key, values, counts));
  }

  /** In order of their hashes, since the order of first sight would spell out a text. */
  static ordered(unsorted: Iterable<Row>): Row[] {
    return Array.from(unsorted, (row) => ({ row, hash: hashOf(row.key) }))
      .sort((a, b) =>
        a.hash === b.hash ? (a.row.key < b.row.key ? -1 : 1) : a.hash < b.hash ? -1 : 1,
      )
      .map(({ row }) => row);
  }

  /** Takes rows that are {@link ordered}. */
  static pack(rows: readonly Row[]): Int32Array {
    const index = new IntMap(rows.length);
    const lines = rows.map((row, place) => {
      let slot = hashOf(row.key);
      while (index.get(slot) !== 0) slot = (slot + 1) | 0;
      index.add(slot, place + 1);
      return `${JSON.stringify([row.key, row.values, row.counts])}\n`;
    });
    const bytes = new TextEncoder().encode(lines.join(''));
    const starts = new Int32Array(rows.length + 1);
    for (let i = 0; i < rows.length; i++) starts[i + 1] = bytes.indexOf(10, starts[i]) + 1;
    const text = new Int32Array(Math.ceil(bytes.length / 4));
    new Uint8Array(text.buffer).set(bytes);
    const packed = PackedCounts.pack(index.pairs());
    return joined([Int32Array.of(rows.length, packed.length), packed, starts, text]);
  }
}
