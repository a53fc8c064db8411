import { isModelFile } from '@glosskit/core';
import { inFile, readBytes as readAtMost } from '@glosskit/core/node';
import { LIMITS } from '@glosskit/igt-format';
import { decodeText } from '@glosskit/igt-format/encoding';
import { assertKind } from '@glosskit/igt-format/identify';

/** Reads a file, or standard input for `-`. */
export function readBytes(path: string): Promise<Uint8Array> {
  return readAtMost(path, LIMITS.fileBytes);
}

export function readText(path: string, encoding?: string): Promise<string> {
  return inFile(path, async () => {
    const bytes = await readBytes(path);
    if (isModelFile(bytes)) assertKind(bytes, 'text');
    return decodeText(bytes, encoding);
  });
}
