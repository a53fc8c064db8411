import { IntMap } from '../engine/int-map.js';
import { getOrCreate } from '../engine/tally.js';
import { CountTable } from './count-table.js';
import { PackedCounts, wordsOf } from './packed-counts.js';
import { PackedRows } from './packed-rows.js';
import type { Key, Row } from './row.js';
import { TallyTable } from './tally-table.js';

export type Sections = ReadonlyMap<string, ArrayBufferView>;

const COUNTS = 'counts/';
const TALLY = 'tally/';
const NOTE = 'note/';
const TAUGHT = 'taught/';

/** The sections that training made, each opened once for all the stores that lie over them. */
class Frozen {
  private readonly opened = new Map<string, unknown>();

  constructor(readonly sections: Sections) {}

  open<T>(name: string, create: (section: ArrayBufferView) => T): T | undefined {
    const section = this.sections.get(name);
    return section && (getOrCreate(this.opened, name, () => create(section)) as T);
  }
}

/** The name of the section from which a table of counts is read. */
export const countsSection = (name: string): string => COUNTS + name;

export const readJson = ({ buffer, byteOffset, byteLength }: ArrayBufferView): unknown =>
  JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, byteOffset, byteLength)));

export const jsonSection = (value: unknown): Uint8Array =>
  new TextEncoder().encode(JSON.stringify(value));

/**
 * All that a model knows, as tables by name. Each table is a frozen part, which is read where it
 * lies in the model file, and a small layer of changes: lessons, or a block that is held out.
 */
export class Store {
  private readonly countTables = new Map<string, CountTable>();
  private readonly tallyTables = new Map<string, TallyTable>();
  private readonly notes = new Map<string, unknown>();
  private readonly memos = new Map<string, unknown>();

  private constructor(private readonly frozen: Frozen) {}

  /** Opens what {@link sections} gave. With no sections, it is empty. */
  static open(sections: Sections = new Map()): Store {
    const isTaught = ([name]: [string, unknown]): boolean => name.startsWith(TAUGHT);
    const store = new Store(new Frozen(new Map([...sections].filter((one) => !isTaught(one)))));
    for (const [path, section] of [...sections].filter(isTaught)) {
      const name = path.slice(path.indexOf('/', TAUGHT.length) + 1);
      if (path.startsWith(TAUGHT + COUNTS)) {
        const changes = IntMap.fromPairs(wordsOf(section));
        store.countTables.set(name, new CountTable(store.counts(name).frozen, changes));
      } else {
        const { changes } = store.tally(name);
        for (const row of new PackedRows(section).all()) changes.set(row.key, row);
      }
    }
    return store;
  }

  counts(name: string): CountTable {
    return getOrCreate(this.countTables, name, () => {
      const open = (section: ArrayBufferView) => new PackedCounts(wordsOf(section));
      return new CountTable(this.frozen.open(COUNTS + name, open));
    });
  }

  tally<K extends Key = Key>(name: string): TallyTable<K> {
    return getOrCreate(this.tallyTables, name, () => {
      return new TallyTable(this.frozen.open(TALLY + name, (section) => new PackedRows(section)));
    }) as TallyTable<K>;
  }

  /** Plain data that is worked out once, in training, and from then on read from the file. */
  note<T>(name: string, create: () => T): T {
    return (this.frozen.open(NOTE + name, readJson) ?? getOrCreate(this.notes, name, create)) as T;
  }

  section(name: string): ArrayBufferView | undefined {
    return this.frozen.sections.get(name);
  }

  /** An object that outlives a lesson but is not saved. Whoever changes its tables keeps it true. */
  memo<T>(name: string, create: () => T): T {
    return getOrCreate(this.memos, name, create) as T;
  }

  /** The frozen tables, without any changes. */
  overlay(): Store {
    return new Store(this.frozen);
  }

  /** Takes back all changes to the tables, but keeps the room that they took. */
  revert(): this {
    for (const { changes } of this.countTables.values()) changes.clear();
    for (const { changes } of this.tallyTables.values()) changes.clear();
    return this;
  }

  /** A copy that can be changed while this one is being read. */
  fork(): Store {
    const fork = this.overlay();
    for (const [name, { frozen, changes }] of this.countTables)
      fork.countTables.set(name, new CountTable(frozen, changes.copy()));
    for (const [name, { changes }] of this.tallyTables) {
      const copy = fork.tally(name).changes;
      for (const [key, row] of changes) copy.set(key, row.copy());
    }
    return fork;
  }

  /** A store whose frozen tables are what has been counted into this empty one, which is then spent. */
  freeze(): Store {
    const decoded = new Map<string, Row[]>();
    const sections = this.packChanges('', (changes) => PackedCounts.pack(changes.pairs()), decoded);
    for (const [name, note] of this.notes) sections.set(NOTE + name, jsonSection(note));
    const frozen = new Frozen(sections);
    for (const [name, rows] of decoded) frozen.open(name, (packed) => new PackedRows(packed, rows));
    return new Store(frozen);
  }

  /** What to save: the frozen sections as they are, and the changes beside them. */
  sections(): Map<string, ArrayBufferView> {
    const taught = this.packChanges(TAUGHT, (changes) => changes.sortedPairs());
    return new Map([...this.frozen.sections, ...taught]);
  }

  private packChanges(
    prefix: string,
    packCounts: (changes: IntMap) => Int32Array,
    packedRows?: Map<string, Row[]>,
  ): Map<string, ArrayBufferView> {
    const sections: [string, ArrayBufferView][] = [];
    for (const [name, { changes }] of this.countTables)
      if (changes.size > 0) sections.push([prefix + COUNTS + name, packCounts(changes)]);
    for (const [name, { changes }] of this.tallyTables) {
      if (changes.size === 0) continue;
      const rows = PackedRows.ordered(changes.values());
      packedRows?.set(prefix + TALLY + name, rows);
      sections.push([prefix + TALLY + name, PackedRows.pack(rows)]);
    }
    return new Map(sections.sort(([a], [b]) => (a < b ? -1 : 1)));
  }
}
