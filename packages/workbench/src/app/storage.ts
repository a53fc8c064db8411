import type { Sentence } from '@glosskit/igt-format';
import { clear, createStore, entries, promisifyRequest, setMany } from 'idb-keyval';
import type { Model, Text } from '../engine/engine.js';
import type { Place } from '../review/places.js';

export interface SavedWork {
  model?: Model;
  text?: Text;
  cursor?: Place;
  /** Whether there are changes since the last export. */
  hasUnexported?: boolean;
}

/** Facts have the names of {@link SavedWork} as keys, and changed sentences their indices. */
const store = createStore('glosskit-workbench', 'work');

export async function loadWork(): Promise<SavedWork & { changed: Map<number, Sentence> }> {
  const all = await entries<string | number, unknown>(store);
  const changed = all.filter((entry): entry is [number, Sentence] => typeof entry[0] === 'number');
  const facts = all.filter(([key]) => typeof key === 'string');
  return { ...(Object.fromEntries(facts) as SavedWork), changed: new Map(changed) };
}

export function saveWork(work: SavedWork, changed: [number, Sentence][] = []): Promise<void> {
  return setMany([...Object.entries(work), ...changed], store);
}

/** One transaction, so that one text's changes can never be left beside another text. */
export function replaceWork(work: SavedWork): Promise<void> {
  return store('readwrite', (table) => {
    table.clear();
    for (const [key, value] of Object.entries(work)) table.put(value, key);
    return promisifyRequest(table.transaction);
  });
}

export function eraseWork(): Promise<void> {
  return clear(store);
}

/** Waits until no other tab has the saved work open, then holds it until this one closes. */
export function claimWork(): Promise<void> {
  return new Promise((claimed) => {
    const hold = (): Promise<never> => new Promise(() => claimed());
    // Locks need a secure context; without one, tabs are not kept apart.
    if ('locks' in navigator) navigator.locks.request('glosskit-workbench', hold).catch(claimed);
    else claimed();
  });
}
