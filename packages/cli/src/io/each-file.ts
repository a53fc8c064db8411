import { mkdir } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { GlosskitError } from '@glosskit/core';
import { statusOf } from '@glosskit/core/node';
import type { ListedFile } from '@glosskit/igt-format/node';
import { forEachText, listCorpus } from './corpora.js';
import { inFile } from './failures.js';
import { assertNotAnInput, isStandardOutput } from './output.js';

export interface FileJob {
  path: string;
  /** All that the output must not replace. */
  inputs: string[];
  /** Where the output is a folder: claims this file's place there, with a new extension if given. */
  placeInFolder?: (extension?: string) => Promise<string>;
}

async function isFolder(output: string): Promise<boolean> {
  return /[/\\]$/.test(output) || !!(await statusOf(output))?.isDirectory();
}

export function refuseOutput(message: string, remedy: string, file?: string): never {
  throw new GlosskitError({ code: 'one-output', message, remedy, file });
}

async function intoFolder(
  paths: readonly string[],
  files: readonly ListedFile[],
  folder: string,
  inputs: string[],
  work: (job: FileJob) => Promise<unknown>,
): Promise<void> {
  const taken = new Map<string, string>();
  await forEachText(paths, files, ({ path, relativePath }) => {
    async function placeInFolder(extension = extname(relativePath)): Promise<string> {
      const stem = relativePath.slice(0, relativePath.length - extname(relativePath).length);
      const output = join(folder, stem + extension);
      // Many file systems ignore case.
      const other = taken.get(output.toLowerCase());
      if (other) refuseOutput(`This and ${other} would both be ${output}.`, 'Rename one.', path);
      taken.set(output.toLowerCase(), path);
      await inFile(output, () => mkdir(dirname(output), { recursive: true }));
      await assertNotAnInput(output, inputs);
      return output;
    }
    return work({ path, inputs, placeInFolder });
  });
}

/** Does `work` on each file that the paths name. Several go to a folder, each under its own name. */
export async function eachFile(
  paths: readonly string[],
  flags: Parameters<typeof listCorpus>[1],
  otherInputs: readonly (string | undefined)[],
  work: (job: FileJob) => Promise<unknown>,
  checkCount?: (files: number) => void,
): Promise<void> {
  const { output } = flags;
  const files = await listCorpus(paths, flags);
  const inputs = [...files.map(({ path }) => path), ...otherInputs.flatMap((path) => path ?? [])];
  if (!isStandardOutput(output)) {
    const isOfFolder = files[0].path !== paths[0] && extname(output) === '';
    if (files.length > 1 || isOfFolder || (await isFolder(output))) {
      if ((await statusOf(output))?.isFile())
        refuseOutput(
          'This is a file, and several texts need a folder.',
          'Name one with -o.',
          output,
        );
      checkCount?.(files.length);
      return intoFolder(paths, files, output, inputs, work);
    }
  }
  if (files.length > 1) refuseOutput('Several texts need a folder to go to.', 'Name one with -o.');
  await assertNotAnInput(output, inputs);
  await work({ path: files[0].path, inputs });
}
