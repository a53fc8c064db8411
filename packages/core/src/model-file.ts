import { decode, encode } from '@msgpack/msgpack';
import CRC32 from 'crc-32';
import { deflateSync, inflateSync } from 'fflate';
import { GlosskitError } from './problems.js';

const unusable = (code: string, message: string, remedy: string): GlosskitError =>
  new GlosskitError({ code, message, remedy });

export interface ModelKind {
  /** Lower-case letters, such as `glosser`. */
  kind: string;
  version: number;
}

const HEADER = /^GLOSSKIT ([a-z]+) (\d+) (\d+) ([0-9a-f]{8})\n/;
const LONGEST_HEADER = 80;
const LARGEST_CONTENT = 2 ** 30;

const checksum = (bytes: Uint8Array): string =>
  (CRC32.buf(bytes) >>> 0).toString(16).padStart(8, '0');

/**
 * Writes the line `GLOSSKIT kind version size crc32`, then the content as deflated MessagePack.
 * Typed arrays in the content come back as `Uint8Array`s of their bytes.
 */
export function packModel({ kind, version }: ModelKind, content: unknown): Uint8Array {
  const plain = encode(content, { ignoreUndefined: true });
  const body = deflateSync(plain, { level: 4 });
  const line = `GLOSSKIT ${kind} ${version} ${plain.length} ${checksum(body)}\n`;
  const file = new Uint8Array(line.length + body.length);
  file.set(new TextEncoder().encode(line));
  file.set(body, line.length);
  return file;
}

/** Checks a model file and returns its content, with the format version that it was saved in. */
export function unpackModel(
  file: Uint8Array,
  expected: ModelKind,
): { version: number; content: unknown } {
  const start = new TextDecoder().decode(file.subarray(0, LONGEST_HEADER));
  const damaged = unusable(
    'damaged-model',
    'The model file is damaged or incomplete.',
    'Copy it again, or train a new one.',
  );
  const header = HEADER.exec(start);
  if (!header && start.startsWith('GLOSSKIT')) throw damaged;
  if (!header) {
    throw unusable(
      'not-a-model',
      'This is not a Glosskit model, or its start is damaged.',
      'Give a file that training wrote.',
    );
  }
  const [line, kind, version, size, sum] = header;
  if (kind !== expected.kind) {
    throw unusable('wrong-model', `This is a ${kind} model.`, `Give a ${expected.kind} model.`);
  }
  if (Number(version) > expected.version) {
    throw unusable(
      'newer-model',
      `The model has format version ${version}; this Glosskit reads up to ${expected.version}.`,
      'Upgrade Glosskit.',
    );
  }
  const body = file.subarray(line.length);
  if (checksum(body) !== sum || Number(size) > LARGEST_CONTENT) throw damaged;
  try {
    const content = decode(inflateSync(body, { out: new Uint8Array(Number(size)) }));
    return { version: Number(version), content };
  } catch {
    throw damaged;
  }
}
