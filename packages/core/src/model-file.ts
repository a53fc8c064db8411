// The two bodies that a model file can have: one compressed value, or flat sections.
import { decode, encode } from '@msgpack/msgpack';
import { deflateSync, inflateSync } from 'fflate';
import { checkedBody, damagedModel, withHeader, type ModelKind } from './model-header.js';

export { damagedModel, modelVersion, type ModelKind } from './model-header.js';

/**
 * Writes the line `GLOSSKIT kind version size crc32`, then the content as deflated MessagePack.
 * Typed arrays in the content come back as `Uint8Array`s of their bytes.
 */
export function packModel(kind: ModelKind, content: unknown): Uint8Array {
  const plain = encode(content, { ignoreUndefined: true });
  const packed = deflateSync(plain, { level: 4 });
  return withHeader(kind, { size: plain.length, length: packed.length }, (body) =>
    body.set(packed),
  );
}

/** Checks a model file and returns its content, with the format version that it was saved in. */
export function unpackModel(
  file: Uint8Array,
  expected: ModelKind,
): { version: number; content: unknown } {
  const { version, size, body } = checkedBody(file, expected);
  try {
    return { version, content: decode(inflateSync(body, { out: new Uint8Array(size) })) };
  } catch {
    throw damagedModel();
  }
}

const ALIGNMENT = 8;

const aligned = (offset: number): number => Math.ceil(offset / ALIGNMENT) * ALIGNMENT;

/**
 * Writes the same first line, then a line of JSON that lists each section's name and length, then
 * the sections, uncompressed. Each starts a multiple of 8 bytes into the file.
 */
export function packSections(
  kind: ModelKind,
  sections: ReadonlyMap<string, ArrayBufferView>,
): Uint8Array {
  const lengths = [...sections].map(([name, { byteLength }]) => [name, byteLength]);
  const parts = [new TextEncoder().encode(`${JSON.stringify(lengths)}\n`), ...sections.values()];
  const size = parts.reduce((sum, part) => aligned(sum + part.byteLength), 0);
  return withHeader(kind, { size, length: size, alignment: ALIGNMENT }, (body) => {
    let offset = 0;
    for (const { buffer, byteOffset, byteLength } of parts) {
      body.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
      offset = aligned(offset + byteLength);
    }
  });
}

export interface UnpackOptions {
  /** Saves copying the file. The caller must then never change its bytes. */
  inPlace?: boolean;
}

/**
 * Checks a file that {@link packSections} wrote. Any typed array can be laid over its sections. They
 * lie in one copy of the file, so that the caller may reuse `file`.
 */
export function unpackSections(
  file: Uint8Array,
  expected: ModelKind,
  { inPlace = false }: UnpackOptions = {},
): Map<string, Uint8Array> {
  const given = checkedBody(file, expected).body;
  const body = inPlace && given.byteOffset % ALIGNMENT === 0 ? given : new Uint8Array(given);
  const sections = new Map<string, Uint8Array>();
  try {
    let offset = body.indexOf('\n'.charCodeAt(0)) + 1;
    const list = new TextDecoder().decode(body.subarray(0, offset));
    for (const [name, length] of JSON.parse(list) as [string, number][]) {
      offset = aligned(offset);
      if (offset + length > body.length) throw damagedModel();
      sections.set(name, new Uint8Array(body.buffer, body.byteOffset + offset, length));
      offset += length;
    }
  } catch {
    throw damagedModel();
  }
  return sections;
}
