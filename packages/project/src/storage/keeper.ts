import type { EngineCalls } from '../engine/engine.js';
import { Observable } from '../observable.js';
import { problemOf } from '../problems.js';
import { Workspace } from '../workspace.js';
import type { Records } from './records.js';
import { Store, type Work } from './store.js';
import { Vault } from './vault.js';
import { withVersion1 } from './version-1.js';

/** What an app provides to keep work between visits. */
export interface Storage {
  table: Records;
  /** Resolves once no other window has the work open. */
  claim(): Promise<void>;
  /** Given if others can read the table: a place for its key that they cannot read. */
  keyHolder?: { get(): Uint8Array | undefined; set(key: Uint8Array): void };
  /** What the first workbench stored. */
  version1: { read(): Promise<[string | number, unknown][]>; erase(): Promise<void> };
}

export interface KeeperState {
  /** `keyless` work was left with no passphrase, and `exposed` work by the first workbench. */
  stage: 'elsewhere' | 'opening' | 'locked' | 'keyless' | 'exposed' | 'unreadable';
  error?: unknown;
  workspace?: Workspace;
  /** Whether the work will be lost along with the key holder. */
  needsPassphrase?: boolean;
}

/** Opens the work that is stored, and encrypts it where others could read it. */
export class Keeper extends Observable<KeeperState> {
  #vault?: Vault;

  constructor(
    private readonly engine: EngineCalls,
    private readonly storage: Storage,
  ) {
    super({ stage: 'elsewhere' });
  }

  get isEncrypted(): boolean {
    return this.#vault !== undefined;
  }

  async start(): Promise<void> {
    const { table, keyHolder } = this.storage;
    await this.storage.claim();
    this.set({ stage: 'opening' });
    const found = await Vault.inspect(table).catch(() => undefined);
    // With storage turned off, a person can still work and save files.
    if (!found) return this.set({ workspace: new Workspace(this.engine) });
    if (!keyHolder) return this.#open();
    if (!found.hasWork) return this.erase();
    this.set({ needsPassphrase: !found.hasPassphrase });
    const key = keyHolder.get();
    if (key) await this.#open(new Vault(table, key));
    if (key && problemOf(this.state.error).code !== 'wrong-key') return;
    this.set({ stage: found.hasPassphrase ? 'locked' : 'keyless' });
  }

  async unlock(passphrase: string): Promise<void> {
    await this.#open(await Vault.unlock(this.storage.table, passphrase));
  }

  async setPassphrase(passphrase: string): Promise<void> {
    await this.#vault?.setPassphrase(passphrase);
    this.set({ needsPassphrase: false });
    if (!this.state.workspace) await this.#open(this.#vault);
  }

  /** Gives up work that cannot be opened, and starts an empty project. */
  async erase(): Promise<void> {
    const { table, keyHolder } = this.storage;
    const names = await table.names();
    if (names.length > 0) await table.write(new Map(names.map((name) => [name, undefined])));
    this.set({ needsPassphrase: keyHolder !== undefined });
    await this.#open(keyHolder && new Vault(table));
  }

  async #open(vault?: Vault): Promise<void> {
    const { table, keyHolder, version1 } = this.storage;
    try {
      const store = new Store(vault ?? table);
      let work = await store.load();
      this.#vault = vault;
      if (vault) keyHolder?.set(vault.key);
      const first = await version1.read();
      if (first.length > 0) {
        // The old copy is deleted only once the new one can outlive this window.
        if (this.state.needsPassphrase) return this.set({ stage: 'exposed' });
        work = await this.#migrate(store, work, first);
      }
      this.set({ workspace: new Workspace(this.engine, store, work) });
    } catch (error) {
      this.set({ stage: 'unreadable', error });
    }
  }

  async #migrate(
    store: Store,
    work: Work | undefined,
    first: [string | number, unknown][],
  ): Promise<Work> {
    const migrated = await withVersion1(work, first, this.engine);
    store.save(migrated);
    await store.settled();
    if (!store.state.hasFailed) await this.storage.version1.erase();
    return migrated;
  }
}
