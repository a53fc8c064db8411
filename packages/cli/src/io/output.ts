import { fstatSync, writeFileSync } from 'node:fs';
import { assertNotAnInput, inFile, writeTogether } from '@glosskit/core/node';
import type { FileData, FileToWrite } from '@glosskit/core/node';
import { leavingNoDrafts } from './interruption.js';

export { assertNotAnInput, assertPlaceForModel } from '@glosskit/core/node';

const STANDARD_OUTPUT = 1;

export const isStandardOutput = (output: string | undefined): output is '-' | undefined =>
  output === undefined || output === '-';

/** Node's own stream ignores a short write to a file, so a full disk would pass unnoticed. */
async function printChunk(chunk: string | Uint8Array): Promise<void> {
  if (fstatSync(STANDARD_OUTPUT).isFile()) return writeFileSync(STANDARD_OUTPUT, chunk);
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) =>
    process.stdout.write(chunk, resolve),
  );
  // A reader such as `head` may close the pipe early.
  if (error?.code === 'EPIPE') process.exit();
  if (error) throw error;
}

/** The only way to standard output. */
export async function print(data: FileData): Promise<void> {
  const chunks = typeof data === 'string' || data instanceof Uint8Array ? [data] : data;
  for await (const chunk of chunks) await inFile('standard output', () => printChunk(chunk));
}

export function writeFiles(files: readonly FileToWrite[]): Promise<void> {
  const onBackup = (backup: string, path: string): void =>
    void process.stderr.write(`The earlier ${path} is kept as ${backup}.\n`);
  return leavingNoDrafts(() => writeTogether(files, { onBackup }));
}

/** Writes to standard output, or whole to a file that is none of `inputs`. */
export async function writeOutput(
  data: FileData,
  output?: string,
  inputs: readonly (string | undefined)[] = [],
): Promise<void> {
  if (isStandardOutput(output)) return print(data);
  await assertNotAnInput(output, inputs);
  await writeFiles([{ path: output, data }]);
}
