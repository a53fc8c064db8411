// To take a lesson back, a model needs the sentence that it was. That is kept encrypted under the
// sentence's own text, so only someone who already has the text, as `forget` does, can open it.
import { matchKey } from '@glosskit/igt-format';
import { decode, encode } from '@msgpack/msgpack';
import { chacha20 } from '@noble/ciphers/chacha';
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils';

const NONCE_BYTES = 12;
const NAME_BYTES = 12;
const ARGUMENTS_AT_ONCE = 4096;

function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += ARGUMENTS_AT_ONCE)
    binary += String.fromCharCode(...bytes.subarray(at, at + ARGUMENTS_AT_ONCE));
  return btoa(binary);
}

export class Seal {
  /** What to file the sealed value under. */
  readonly name: string;
  private readonly key: Uint8Array;

  constructor(text: string) {
    this.key = sha256(utf8ToBytes(`glosskit lesson\n${matchKey(text)}`));
    this.name = bytesToHex(sha256(this.key).subarray(0, NAME_BYTES));
  }

  /** The nonce comes from the content, so that the same lessons give the same file. */
  close(value: unknown): string {
    const plain = encode(value, { ignoreUndefined: true });
    const nonce = sha256(concatBytes(this.key, plain)).subarray(0, NONCE_BYTES);
    return toBase64(concatBytes(nonce, chacha20(this.key, nonce, plain)));
  }

  /** Typed arrays come back as their bytes. */
  open(sealed: string): unknown {
    const bytes = Uint8Array.from(atob(sealed), (character) => character.charCodeAt(0));
    return decode(chacha20(this.key, bytes.slice(0, NONCE_BYTES), bytes.slice(NONCE_BYTES)));
  }
}
