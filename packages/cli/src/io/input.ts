import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { GlosskitError, LIMITS } from '@glosskit/igt-format';
import { decodeText } from '@glosskit/igt-format/encoding';
import { inFile } from './failures.js';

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

export function readText(path: string, encoding = 'utf-8'): Promise<string> {
  return inFile(path, async () => decodeText(await readBytes(path), encoding));
}
