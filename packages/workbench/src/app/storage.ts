import type { Storage } from '@glosskit/project';
import { clear, createStore, entries, getMany, keys, promisifyRequest } from 'idb-keyval';

const database = createStore('glosskit-project', 'records');
const firstDatabase = createStore('glosskit-workbench', 'work');

/** A tab's history outlives a reload, and no other page can read it. */
const tabHistory: Storage['keyHolder'] = {
  get: () => (history.state as { key?: Uint8Array } | null)?.key,
  set: (key) => history.replaceState({ key }, ''),
};

export const storage: Storage = {
  table: {
    names: () => keys<string>(database),
    async read(wanted) {
      const names = (await keys<string>(database)).filter((name) => wanted?.includes(name) ?? true);
      const values = await getMany<Uint8Array>(names, database);
      return new Map(names.map((name, i) => [name, values[i] as Uint8Array]));
    },
    write: (changes) =>
      database('readwrite', (table) => {
        for (const [key, value] of changes)
          void (value ? table.put(value, key) : table.delete(key));
        return promisifyRequest(table.transaction);
      }),
  },
  claim: () =>
    new Promise((claimed) => {
      const hold = (): Promise<never> => new Promise(() => claimed());
      // Locks need a secure context; without one, tabs are not kept apart.
      if ('locks' in navigator) navigator.locks.request('glosskit-workbench', hold).catch(claimed);
      else claimed();
    }),
  // Pages from disk can share one storage, while a site's storage is its own.
  keyHolder: location.protocol === 'file:' ? tabHistory : undefined,
  version1: {
    read: () => entries<string | number>(firstDatabase),
    erase: () => clear(firstDatabase),
  },
};
