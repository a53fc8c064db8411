/** A table of bytes, such as one in IndexedDB. */
export interface Records {
  names(): Promise<string[]>;
  /** Gives every record, or those of `names` that exist. */
  read(names?: string[]): Promise<Map<string, Uint8Array>>;
  /** Makes all the changes or none. A missing value deletes its record. */
  write(changes: ReadonlyMap<string, Uint8Array | undefined>): Promise<void>;
}

/** Records that last as long as the object does. */
export function memoryRecords(): Records {
  const table = new Map<string, Uint8Array>();
  return {
    names: () => Promise.resolve([...table.keys()]),
    read: (names) =>
      Promise.resolve(new Map([...table].filter(([name]) => names?.includes(name) ?? true))),
    write(changes) {
      for (const [key, value] of changes) {
        if (value) table.set(key, value);
        else table.delete(key);
      }
      return Promise.resolve();
    },
  };
}
