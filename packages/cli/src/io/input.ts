import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { GlosskitError } from '@glosskit/core';
import { LIMITS } from '@glosskit/igt-format';
import { decodeText } from '@glosskit/igt-format/encoding';
import { FileError, inFile } from './failures.js';

function assertSize(bytes: number): void {
  if (bytes <= LIMITS.fileBytes) return;
  throw new GlosskitError({
    code: 'too-large',
    message: `The file is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB.`,
    remedy: 'Split it into smaller files.',
  });
}

/** Reads a file, or standard input for `-`. */
export function readBytes(path: string): Promise<Buffer> {
  return inFile(path, async () => {
    if (path !== '-') assertSize((await stat(path)).size);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      chunks.push(chunk as Buffer);
      assertSize((size += (chunk as Buffer).length));
    }
    return Buffer.concat(chunks);
  });
}

export function isModelFile(bytes: Buffer): boolean {
  return /^GLOSSKIT [a-z]+ \d+ \d/.test(bytes.toString('latin1', 0, 40));
}

/** Reads a file that should be text, leaving it undecoded. */
export async function readTextBytes(path: string): Promise<Buffer> {
  const bytes = await readBytes(path);
  if (!isModelFile(bytes)) return bytes;
  throw new FileError(path, {
    code: 'model-as-text',
    message: 'This is a model, not a text.',
    remedy: 'Give a model with -m.',
  });
}

export function readText(path: string, encoding = 'utf-8'): Promise<string> {
  return inFile(path, async () => decodeText(await readTextBytes(path), encoding));
}
