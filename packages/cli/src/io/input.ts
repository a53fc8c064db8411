import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { GlosskitError, LIMITS } from '@glosskit/igt-format';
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

/** Keeps a byte order mark, so that a file is written back as it was. */
function decode(bytes: Uint8Array, encoding: string): string {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    // Unless it streams, Node 20 reads windows-1252 as Latin-1, which turns ’ into a control code.
    return decoder.decode(bytes, { stream: encoding === 'windows-1252' });
  } catch {
    const [readable] = new TextDecoder(encoding).decode(bytes).split('\uFFFD', 1);
    throw new GlosskitError({
      code: 'invalid-bytes',
      message: `This is not valid ${encoding} text.`,
      remedy: 'Name its encoding, as in --encoding windows-1252 or --encoding utf-16le.',
      line: readable.split(/\r\n?|\n/).length,
    });
  }
}

export function readText(path: string, encoding = 'utf-8'): Promise<string> {
  return inFile(path, async () => decode(await readBytes(path), encoding));
}
