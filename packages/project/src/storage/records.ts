/** A table of bytes, such as one in IndexedDB. */
export interface Records {
  read(): Promise<Map<string, Uint8Array>>;
  /** Makes all the changes or none. A missing value deletes its record. */
  write(changes: ReadonlyMap<string, Uint8Array | undefined>): Promise<void>;
}

/** Records that last as long as the object does. */
export function memoryRecords(): Records {
  const table = new Map<string, Uint8Array>();
  return {
    read: () => Promise.resolve(new Map(table)),
    write(changes) {
      for (const [key, value] of changes) {
        if (value) table.set(key, value);
        else table.delete(key);
      }
      return Promise.resolve();
    },
  };
}
