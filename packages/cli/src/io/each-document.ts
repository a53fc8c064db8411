import { mkdir } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { GlosskitError } from '@glosskit/core';
import { statusOf } from '@glosskit/core/node';
import type { ListedFile } from '@glosskit/igt-format/node';
import { listCorpus } from './corpora.js';
import { loadDocument, outputFormat, type LoadedDocument, type WriteFlags } from './documents.js';
import { forEachFile, inFile } from './failures.js';
import { formats } from './formats.js';
import { assertNotAnInput, isStandardOutput } from './output.js';

/** `flags` name this document's own output, and `inputs` all that it must not replace. */
type Work = (document: LoadedDocument, flags: WriteFlags, inputs: string[]) => Promise<unknown>;

async function isFolder(output: string): Promise<boolean> {
  return /[/\\]$/.test(output) || !!(await statusOf(output))?.isDirectory();
}

function refuse(message: string, remedy: string, file?: string): never {
  throw new GlosskitError({ code: 'one-output', message, remedy, file });
}

function nameInFolder({ relativePath }: ListedFile, own: string, to: string): string {
  if (to === own) return relativePath;
  const stem = relativePath.slice(0, relativePath.length - extname(relativePath).length);
  return stem + formats.extensionOf(to);
}

async function intoFolder(
  files: readonly ListedFile[],
  folder: string,
  flags: WriteFlags,
  inputs: string[],
  work: Work,
): Promise<void> {
  if (flags.lift !== undefined && files.length > 1)
    refuse('--lift takes the new morphs of one text.', 'Give one file at a time.');
  const taken = new Map<string, string>();
  await forEachFile(files, async (file) => {
    const document = await loadDocument(file.path, flags);
    const to = outputFormat(document.format, { to: flags.to });
    const output = join(folder, nameInFolder(file, document.format, to));
    // Many file systems ignore case.
    const other = taken.get(output.toLowerCase());
    if (other) refuse(`This and ${other} would both be ${output}.`, 'Rename one.', file.path);
    taken.set(output.toLowerCase(), file.path);
    await inFile(output, () => mkdir(dirname(output), { recursive: true }));
    await assertNotAnInput(output, inputs);
    await work(document, { ...flags, to, output }, inputs);
  });
}

/** Does `work` on each text that the paths name. Several go to a folder, each under its own name. */
export async function eachDocument(
  paths: readonly string[],
  flags: WriteFlags,
  otherInputs: readonly (string | undefined)[],
  work: Work,
): Promise<void> {
  const { output } = flags;
  const files = await listCorpus(paths, flags);
  const inputs = [...files.map(({ path }) => path), ...otherInputs.flatMap((path) => path ?? [])];
  if (!isStandardOutput(output)) {
    const isOfFolder = files[0].path !== paths[0] && extname(output) === '';
    if (files.length > 1 || isOfFolder || (await isFolder(output))) {
      if ((await statusOf(output))?.isFile())
        refuse('This is a file, and several texts need a folder.', 'Name one with -o.', output);
      return intoFolder(files, output, flags, inputs, work);
    }
  }
  if (files.length > 1) refuse('Several texts need a folder to go to.', 'Name one with -o.');
  await assertNotAnInput(output, inputs);
  await work(await loadDocument(files[0].path, flags), flags, inputs);
}
