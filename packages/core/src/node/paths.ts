import { createReadStream, fstatSync, type BigIntStats } from 'node:fs';
import { open, readFile, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { isModelFile } from '../model-signature.js';
import { assertFileSize, GlosskitError } from '../problems.js';
import { inFile } from './faults.js';

const STANDARD_INPUT = '-';

export async function statusOf(path: string): Promise<BigIntStats | undefined> {
  if (path === STANDARD_INPUT) return fstatSync(0, { bigint: true });
  return stat(path, { bigint: true }).catch(() => undefined);
}

/** Reads a file, or standard input for `-`. One of over `mostBytes` is refused. */
export function readBytes(path: string, mostBytes: number): Promise<Uint8Array> {
  return inFile(path, async () => {
    const status = path === STANDARD_INPUT ? undefined : await stat(path);
    if (status?.isFile()) {
      assertFileSize(status.size, mostBytes);
      return readFile(path);
    }
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of status ? createReadStream(path) : process.stdin) {
      chunks.push(chunk as Buffer);
      assertFileSize((size += (chunk as Buffer).length), mostBytes);
    }
    return Buffer.concat(chunks);
  });
}

/**
 * Refuses an output that is one of the inputs, under any name, or whose folder is missing. Call it
 * before long work.
 */
export async function assertNotAnInput(
  output: string | undefined,
  inputs: readonly (string | undefined)[],
): Promise<void> {
  if (output === undefined || output === '-') return;
  if (!(await statusOf(resolve(dirname(output))))) {
    throw new GlosskitError({
      code: 'ENOENT',
      message: `There is no such folder as ${dirname(output)}.`,
      remedy: 'Create it, or check the path.',
      file: output,
    });
  }
  const target = await statusOf(output);
  if (!target?.isFile()) return;
  for (const input of inputs) {
    const source = input === undefined ? undefined : await statusOf(input);
    if (source?.ino !== target.ino || source.dev !== target.dev) continue;
    throw new GlosskitError({
      code: 'output-is-input',
      message: 'The output would overwrite an input.',
      remedy: 'Give the output another name.',
      file: output,
    });
  }
}

export async function holdsAModel(path: string): Promise<boolean> {
  if (path === STANDARD_INPUT || !(await statusOf(path))?.isFile()) return false;
  const file = await inFile(path, () => open(path));
  const { buffer } = await file.read().finally(() => file.close());
  return isModelFile(buffer);
}

/** Like {@link assertNotAnInput}, and a model may replace only a model: anything else is someone's work. */
export async function assertPlaceForModel(
  output: string | undefined,
  inputs: readonly (string | undefined)[],
): Promise<void> {
  await assertNotAnInput(output, inputs);
  if (output === undefined || output === '-') return;
  const existing = await statusOf(output);
  if (!existing?.isFile() || existing.size === 0n) return;
  if (await holdsAModel(output)) return;
  throw new GlosskitError({
    code: 'output-exists',
    message: 'This file is not a model, and would be overwritten.',
    remedy: 'Give the model another name.',
    file: output,
  });
}
