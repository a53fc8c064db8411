import { copyFile, mkdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import {
  datasetOfTable,
  formatMetadata,
  isCldfMetadata,
  metadataFilesIn,
  openDataset,
  pathInDataset,
} from '@glosskit/igt-format/cldf';
import type { CldfDataset } from '@glosskit/igt-format/cldf';
import { FileError, inFile } from './failures.js';
import { readBytes, readText } from './input.js';
import { assertNotAnInput, keepBackup, writeOutput } from './output.js';

const statusOf = (path: string) => stat(path).catch(() => undefined);

/** The CLDF dataset that a path names by its folder, its metadata or its table, if it does. */
export async function findDataset(path: string): Promise<CldfDataset | undefined> {
  const status = path === '-' ? undefined : await statusOf(path);
  if (status?.isDirectory()) {
    const files = await metadataFilesIn(path);
    if (files.length < 2)
      return files.length === 1 ? inFile(files[0], () => openDataset(files[0])) : undefined;
    const remedy = `Name one: ${files.map((file) => basename(file)).join(', ')}.`;
    throw new FileError(path, {
      code: 'ambiguous-choice',
      message: 'This folder has several CLDF datasets.',
      remedy,
    });
  }
  if (!status?.isFile()) return undefined;
  if (!/\.json$/i.test(path)) return datasetOfTable(path);
  return isCldfMetadata((await readBytes(path)).toString())
    ? inFile(path, () => openDataset(path))
    : undefined;
}

/** Writes metadata to `output` and the table beside it, with the rest of `dataset` if there is one. */
export async function saveDataset(
  table: string | Uint8Array,
  output: string,
  dataset: CldfDataset | undefined,
  inputs: readonly (string | undefined)[],
): Promise<void> {
  const tableUrl = dataset?.examples.url ?? 'examples.csv';
  const isRewrite = (await statusOf(output)) !== undefined;
  await assertNotAnInput(output, inputs);
  const copies: [from: string | undefined, to: string][] = [];
  for (const url of dataset?.files ?? [tableUrl]) {
    const from =
      dataset &&
      (await inFile(dataset.metadataPath, () => pathInDataset(dataset.metadataPath, url)));
    if (from && !(await statusOf(from))?.isFile()) continue;
    const to = await inFile(output, () => pathInDataset(output, url));
    const exists = (await statusOf(to)) !== undefined;
    if (exists) await assertNotAnInput(to, [...inputs, from]);
    if (exists && !isRewrite) {
      const message = 'The dataset would overwrite this file.';
      throw new FileError(to, {
        code: 'output-exists',
        message,
        remedy: 'Write it into a new folder.',
      });
    }
    if (url !== tableUrl) copies.push([from, to]);
  }
  const tablePath = join(dirname(output), tableUrl);
  await inFile(output, async () => {
    for (const [from, to] of [...copies, [undefined, tablePath] as const]) {
      await mkdir(dirname(to), { recursive: true });
      if (!from) continue;
      await keepBackup(to, await readFile(from));
      await copyFile(from, to);
    }
  });
  await writeOutput(table, tablePath, inputs);
  await writeOutput(
    dataset ? await readText(dataset.metadataPath) : formatMetadata(tableUrl),
    output,
    inputs,
  );
}
