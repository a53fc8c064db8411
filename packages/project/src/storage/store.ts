import { bytesEntry, contentsOf, entriesOf, jsonEntry } from '../file/entries.js';
import { parseJson, type Entry } from '../file/entries.js';
import type { TrainedModel } from '../model/tutor.js';
import { Observable } from '../observable.js';
import { itemsOf, type Contents } from '../project.js';
import type { Records } from './records.js';

/** All that is kept between visits. */
export interface Work extends Contents {
  /** For each text, the revision that a file holds. */
  filed: Record<string, string>;
  /** Kept only to save training it again. */
  trained?: TrainedModel;
}

/** A correction rewrites this many sentences, however long its text is. */
const BLOCK_SIZE = 100;
const [FILED, MODEL, MODEL_FACTS] = ['filed.json', 'model', 'model.json'];

function entriesOfWork(work: Work): Map<string, Entry> {
  if (itemsOf(work.project).length === 0) return new Map();
  const { filed, trained } = work;
  const entries = entriesOf(work, BLOCK_SIZE).set(
    FILED,
    jsonEntry([filed], () => filed),
  );
  if (!trained?.bytes) return entries;
  const facts = jsonEntry([trained], () => ({ ...trained, bytes: undefined }));
  return entries.set(MODEL, bytesEntry(trained.bytes)).set(MODEL_FACTS, facts);
}

const isSame = (a: Entry, b: Entry | undefined): boolean =>
  a.parts.length === b?.parts.length && a.parts.every((part, i) => part === b.parts[i]);

/** Keeps work in records, writing only what has changed. */
export class Store extends Observable<{ isSaving: boolean; hasFailed: boolean }> {
  #written = new Map<string, Entry>();
  #waiting?: Work;
  #writing = Promise.resolve();

  constructor(private readonly records: Records) {
    super({ isSaving: false, hasFailed: false });
  }

  async load(): Promise<Work | undefined> {
    const records = await this.records.read();
    if (records.size === 0) return undefined;
    const [filed, bytes, facts] = [FILED, MODEL, MODEL_FACTS].map((name) => records.get(name));
    const work: Work = {
      ...contentsOf(records),
      filed: filed ? (parseJson(filed) as Work['filed']) : {},
      trained: facts && { ...(parseJson(facts) as TrainedModel), bytes },
    };
    this.#written = entriesOfWork(work);
    return work;
  }

  save(work: Work): void {
    this.#waiting = work;
    if (this.state.isSaving) return;
    this.set({ isSaving: true });
    this.#writing = this.#writeWaiting();
  }

  /** Resolves when the last work given has been written, or has failed to be. */
  settled(): Promise<void> {
    return this.#writing;
  }

  async #writeWaiting(): Promise<void> {
    // Lets the changes of one action share a write.
    await Promise.resolve();
    let { hasFailed } = this.state;
    for (let work = this.#waiting; work; work = this.#waiting) {
      this.#waiting = undefined;
      hasFailed = await this.#write(work).then(
        () => false,
        () => true,
      );
    }
    this.set({ isSaving: false, hasFailed });
  }

  async #write(work: Work): Promise<void> {
    const entries = entriesOfWork(work);
    const changes = new Map<string, Uint8Array | undefined>();
    for (const name of this.#written.keys()) if (!entries.has(name)) changes.set(name, undefined);
    for (const [name, entry] of entries) {
      if (!isSame(entry, this.#written.get(name))) changes.set(name, entry.encode());
    }
    if (changes.size > 0) await this.records.write(changes);
    this.#written = entries;
  }
}
