import { readdir, realpath } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { GlosskitError } from '@glosskit/core';
import { inFile, statusOf } from '@glosskit/core/node';
import { metadataFilesIn } from './cldf.js';

export interface ListedFile {
  path: string;
  /** Its path within the folder that was given, or else its name. */
  relativePath: string;
}

/** What lies beside texts and is plainly not one. Anything else is tried, since Toolbox has no extension. */
const NOT_A_TEXT = [
  /^[.#]|^~\$|~$/,
  /^(readme|licen[cs]e|copying|changelog|citation|makefile|thumbs\.db|desktop\.ini)(\.|$)/i,
  // Backups, models, dictionaries and notes.
  /\.(bak|tmp|eaf\.\d{3}|glosskit|model|lift|lift-ranges|md|html?|bib|log|aux|sty|cls|py|r|sh|ya?ml)$/i,
  // The settings of ELAN and Toolbox, and archives' metadata.
  /\.(pfsx?|etf|ecv|typ|lng|prj|cct|ldml|imdi|cmdi|meta|session|xsd|rng)$/i,
  /\.(wav|mp[34g]|m4[av]|flac|ogg|aiff?|wma|mov|avi|mkv|mpeg|webm|jpe?g|png|gif|tiff?|svg)$/i,
];

async function* filesIn(
  folder: string,
  within: string,
  visited: Set<string>,
): AsyncGenerator<ListedFile> {
  const real = await realpath(folder);
  if (visited.has(real)) return;
  visited.add(real);
  // A dataset's other tables are not texts.
  const datasets = (await metadataFilesIn(folder)).map((path) => basename(path));
  const names = datasets.length > 0 ? datasets : (await readdir(folder)).sort();
  for (const name of names.filter((own) => !NOT_A_TEXT.some((pattern) => pattern.test(own)))) {
    const [path, relativePath] = [join(folder, name), join(within, name)];
    if ((await statusOf(path))?.isDirectory()) yield* filesIn(path, relativePath, visited);
    else if (!visited.has(await realpath(path).catch(() => path))) yield { path, relativePath };
  }
}

/**
 * The files that paths name, with each folder replaced by the texts in and below it, in order of
 * name. What `except` names, such as an output folder or a dictionary, is left out of folders.
 */
export async function listFiles(
  paths: readonly string[],
  { except = [] }: { except?: readonly (string | undefined)[] } = {},
): Promise<ListedFile[]> {
  const real = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));
  const excepted = await Promise.all(except.flatMap((path) => (path ? real(path) : [])));
  const files: ListedFile[] = [];
  for (const path of paths) {
    if (path === '-' || !(await statusOf(path))?.isDirectory()) {
      files.push({ path, relativePath: basename(path) });
      continue;
    }
    const before = files.length;
    const visited = new Set(excepted);
    visited.delete(await real(path));
    await inFile(path, async () => {
      for await (const file of filesIn(path, '', visited)) files.push(file);
    });
    if (files.length > before) continue;
    throw new GlosskitError({
      code: 'no-files',
      message: 'This folder has no texts.',
      remedy: 'Name the folder that holds them.',
      file: path,
    });
  }
  return files;
}
