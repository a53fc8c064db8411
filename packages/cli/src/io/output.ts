import { constants, fstatSync, type BigIntStats } from 'node:fs';
import { copyFile, lstat, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { FileError, inFile } from './failures.js';
import { isModelFile, readBytes } from './input.js';

async function statusOf(path: string): Promise<BigIntStats | undefined> {
  if (path === '-') return fstatSync(0, { bigint: true });
  return stat(path, { bigint: true }).catch(() => undefined);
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
    const message = `There is no such folder as ${dirname(output)}.`;
    throw new FileError(output, {
      code: 'ENOENT',
      message,
      remedy: 'Create it, or check the path.',
    });
  }
  const target = await statusOf(output);
  if (!target?.isFile()) return;
  for (const input of inputs) {
    const source = input === undefined ? undefined : await statusOf(input);
    if (source?.ino === target.ino && source.dev === target.dev) {
      throw new FileError(output, {
        code: 'output-is-input',
        message: 'The output would overwrite an input.',
        remedy: 'Give the output another name.',
      });
    }
  }
}

/** A model may replace only a model: anything else under that name is someone's work. */
export async function assertPlaceForModel(
  output: string | undefined,
  inputs: readonly (string | undefined)[],
): Promise<void> {
  await assertNotAnInput(output, inputs);
  if (output === undefined || output === '-') return;
  const existing = await statusOf(output);
  if (!existing?.isFile() || existing.size === 0n || isModelFile(await readBytes(output))) return;
  throw new FileError(output, {
    code: 'output-exists',
    message: 'This file is not a model, and would be overwritten.',
    remedy: 'Give the model another name.',
  });
}

/** Copies aside a file that is about to change, since it may hold a person's corrections. */
export async function keepBackup(path: string, replacement: Buffer): Promise<void> {
  if (!(await statusOf(path))?.isFile()) return;
  const existing = await readFile(path);
  if (existing.length === 0 || existing.equals(replacement)) return;
  let number = 1;
  while (await lstat(`${path}.${number}.bak`).catch(() => undefined)) number++;
  const backup = `${path}.${number}.bak`;
  await copyFile(path, backup, constants.COPYFILE_EXCL);
  process.stderr.write(`The earlier ${path} is kept as ${backup}.\n`);
}

/** Writes to standard output, or atomically to a file that is none of `inputs`. */
export async function writeOutput(
  content: string | Uint8Array,
  output: string | undefined,
  inputs: readonly (string | undefined)[],
): Promise<void> {
  if (output === undefined || output === '-') {
    process.stdout.write(content);
    return;
  }
  await assertNotAnInput(output, inputs);
  const data = Buffer.from(content);
  await inFile(output, () => keepBackup(output, data));
  // Renaming over a device or pipe, such as /dev/null, would replace it.
  const isSpecial = (await statusOf(output))?.isFile() === false;
  await inFile(output, () => (isSpecial ? writeFile(output, data) : writeFileAtomic(output, data)));
}
