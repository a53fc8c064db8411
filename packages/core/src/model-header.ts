import { crc32 } from '#crc32';
import { GlosskitError } from './problems.js';

export interface ModelKind {
  /** Lower-case letters, such as `glosser`. */
  kind: string;
  version: number;
}

const HEADER = /^GLOSSKIT ([a-z]+) (\d+) (\d+) ([0-9a-f]{8})\n/;
const LONGEST_HEADER = 80;
const LARGEST_CONTENT = 2 ** 30;

const unusable = (code: string, message: string, remedy: string): GlosskitError =>
  new GlosskitError({ code, message, remedy });

export const damagedModel = (): GlosskitError =>
  unusable(
    'damaged-model',
    'The model file is damaged or incomplete.',
    'Copy it again, or train a new one.',
  );

const checksum = (bytes: Uint8Array): string => crc32(bytes).toString(16).padStart(8, '0');

/**
 * The line `GLOSSKIT kind version size crc32`, then a body of `length` bytes, which `fill` writes in
 * place. `size` is that of the unpacked body. Zeros before it make the line a multiple of `alignment`.
 */
export function withHeader(
  { kind, version }: ModelKind,
  { size, length, alignment = 1 }: { size: number; length: number; alignment?: number },
  fill: (body: Uint8Array) => void,
): Uint8Array {
  const lineFor = (body: Uint8Array): Uint8Array => {
    const [opening, rest] = [`GLOSSKIT ${kind} ${version} `, `${size} ${checksum(body)}\n`];
    const width = Math.ceil((opening + rest).length / alignment) * alignment;
    return new TextEncoder().encode(opening.padEnd(width - rest.length, '0') + rest);
  };
  const start = lineFor(new Uint8Array(0)).length;
  const file = new Uint8Array(start + length);
  fill(file.subarray(start));
  file.set(lineFor(file.subarray(start)));
  return file;
}

function readHeader(file: Uint8Array, expected: ModelKind): RegExpExecArray {
  const start = new TextDecoder().decode(file.subarray(0, LONGEST_HEADER));
  const header = HEADER.exec(start);
  if (!header && start.startsWith('GLOSSKIT')) throw damagedModel();
  if (!header) {
    throw unusable(
      'not-a-model',
      'This is not a Glosskit model, or its start is damaged.',
      'Give a file that training wrote.',
    );
  }
  const [, kind, version] = header;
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
  return header;
}

/** The format version that a file was saved in. Refuses another kind of file, or a newer one. */
export function modelVersion(file: Uint8Array, expected: ModelKind): number {
  return Number(readHeader(file, expected)[2]);
}

export function checkedBody(
  file: Uint8Array,
  expected: ModelKind,
): { version: number; size: number; body: Uint8Array } {
  const [line, , version, size, sum] = readHeader(file, expected);
  const body = file.subarray(line.length);
  if (checksum(body) !== sum || Number(size) > LARGEST_CONTENT) throw damagedModel();
  return { version: Number(version), size: Number(size), body };
}
