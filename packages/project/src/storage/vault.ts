import { GlosskitError } from '@glosskit/core';
import type { Records } from './records.js';

/** Holds a salt, then the vault's key sealed under the passphrase. */
const LOCK = 'lock';
const [KEY_BYTES, SALT_BYTES, NONCE_BYTES] = [32, 16, 12];
const ITERATIONS = 600_000;
const SHORTEST_PASSPHRASE = 8;

type Bytes = Uint8Array<ArrayBuffer>;

const encodeText = (text: string): Bytes => new TextEncoder().encode(text);
const randomBytes = (length: number): Bytes => crypto.getRandomValues(new Uint8Array(length));

function joined(head: Uint8Array, tail: Uint8Array): Bytes {
  const bytes = new Uint8Array(head.length + tail.length);
  bytes.set(head);
  bytes.set(tail, head.length);
  return bytes;
}

/** The record's name is authenticated too, so records cannot be swapped. */
async function seal(key: CryptoKey, name: string, plain: Uint8Array): Promise<Bytes> {
  const cipher = {
    name: 'AES-GCM',
    iv: randomBytes(NONCE_BYTES),
    additionalData: encodeText(name),
  };
  return joined(
    cipher.iv,
    new Uint8Array(await crypto.subtle.encrypt(cipher, key, plain as Bytes)),
  );
}

async function unseal(key: CryptoKey, name: string, sealed: Uint8Array): Promise<Bytes> {
  const iv = sealed.slice(0, NONCE_BYTES);
  const cipher = { name: 'AES-GCM', iv, additionalData: encodeText(name) };
  return new Uint8Array(
    await crypto.subtle.decrypt(cipher, key, sealed.subarray(NONCE_BYTES) as Bytes),
  );
}

async function keyFrom(passphrase: string, salt: Bytes): Promise<CryptoKey> {
  const text = encodeText(passphrase.normalize('NFKC'));
  return crypto.subtle.deriveKey(
    { name: 'PBKDF2', hash: 'SHA-256', salt, iterations: ITERATIONS },
    await crypto.subtle.importKey('raw', text, 'PBKDF2', false, ['deriveKey']),
    { name: 'AES-GCM', length: 8 * KEY_BYTES },
    false,
    ['encrypt', 'decrypt'],
  );
}

const wrongKey = (): GlosskitError =>
  new GlosskitError({
    code: 'wrong-key',
    message: 'That does not open the saved work.',
    remedy: 'Check the passphrase, and your keyboard’s layout.',
  });

/**
 * Encrypts records for a table that others can read. Its random key is never stored there, except
 * under a passphrase. Only the records' names and sizes show.
 */
export class Vault implements Records {
  readonly #cipherKey: Promise<CryptoKey>;

  /** With no key, it is a new vault. */
  constructor(
    private readonly table: Records,
    readonly key: Uint8Array = randomBytes(KEY_BYTES),
  ) {
    const uses: KeyUsage[] = ['encrypt', 'decrypt'];
    this.#cipherKey = crypto.subtle.importKey('raw', key as Bytes, 'AES-GCM', false, uses);
  }

  static async inspect(table: Records): Promise<{ hasWork: boolean; hasPassphrase: boolean }> {
    const names = await table.names();
    return { hasWork: names.some((name) => name !== LOCK), hasPassphrase: names.includes(LOCK) };
  }

  static async unlock(table: Records, passphrase: string): Promise<Vault> {
    const lock = (await table.read([LOCK])).get(LOCK) ?? new Uint8Array();
    const key = await keyFrom(passphrase, lock.slice(0, SALT_BYTES));
    return unseal(key, LOCK, lock.subarray(SALT_BYTES)).then(
      (own) => new Vault(table, own),
      () => Promise.reject(wrongKey()),
    );
  }

  async setPassphrase(passphrase: string): Promise<void> {
    if ([...passphrase].length < SHORTEST_PASSPHRASE) {
      throw new GlosskitError({
        code: 'short-passphrase',
        message: 'That passphrase is too short.',
        remedy: `Use at least ${SHORTEST_PASSPHRASE} characters, such as a few words.`,
      });
    }
    const salt = randomBytes(SALT_BYTES);
    const sealed = await seal(await keyFrom(passphrase, salt), LOCK, this.key);
    await this.table.write(new Map([[LOCK, joined(salt, sealed)]]));
  }

  async names(): Promise<string[]> {
    return (await this.table.names()).filter((name) => name !== LOCK);
  }

  async read(names?: string[]): Promise<Map<string, Uint8Array>> {
    const [key, records] = await Promise.all([this.#cipherKey, this.table.read(names)]);
    records.delete(LOCK);
    const opened = Array.from(records, async ([name, sealed]) => {
      return [name, await unseal(key, name, sealed)] as const;
    });
    return new Map(await Promise.all(opened).catch(() => Promise.reject(wrongKey())));
  }

  async write(changes: ReadonlyMap<string, Uint8Array | undefined>): Promise<void> {
    const key = await this.#cipherKey;
    const sealed = Array.from(changes, async ([name, plain]) => {
      return [name, plain && (await seal(key, name, plain))] as const;
    });
    await this.table.write(new Map(await Promise.all(sealed)));
  }
}
