// A CLDF dataset is several files, which are found and saved together.
import { createReadStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { GlosskitError } from '@glosskit/core';
import { assertNotAnInput, inFile, readBytes, statusOf } from '@glosskit/core/node';
import type { FileToWrite } from '@glosskit/core/node';
import { decodeText } from '../encoding/index.js';
import { LIMITS } from '../limits.js';
import { datasetOfTable, formatMetadata, isCldfMetadata, metadataFilesIn } from './cldf.js';
import { openDataset, pathInDataset, revisedMetadata, type CldfDataset } from './cldf.js';

const readText = (path: string): Promise<string> =>
  inFile(path, async () => decodeText(await readBytes(path, LIMITS.fileBytes)));

/** The CLDF dataset that a path names by its folder, its metadata or its table, if it does. */
export async function findDataset(path: string): Promise<CldfDataset | undefined> {
  const status = path === '-' ? undefined : await statusOf(path);
  if (status?.isDirectory()) {
    const [first, ...others] = await metadataFilesIn(path);
    if (others.length === 0) return first ? inFile(first, () => openDataset(first)) : undefined;
    throw new GlosskitError({
      code: 'ambiguous-choice',
      message: 'This folder has several CLDF datasets.',
      remedy: `Name one: ${[first, ...others].map((file) => basename(file)).join(', ')}.`,
      file: path,
    });
  }
  if (!status?.isFile()) return undefined;
  if (!/\.json$/i.test(path)) return datasetOfTable(path);
  return isCldfMetadata(await readText(path)) ? inFile(path, () => openDataset(path)) : undefined;
}

/** The metadata at `output` and the table beside it, with the rest of `dataset` if there is one. */
export async function datasetFiles(
  table: Uint8Array,
  output: string,
  dataset: CldfDataset | undefined,
  inputs: readonly (string | undefined)[],
): Promise<FileToWrite[]> {
  const tableUrl = dataset?.examples.url ?? 'examples.csv';
  const isRewrite = (await statusOf(output)) !== undefined;
  const files: FileToWrite[] = [];
  for (const url of dataset?.files ?? [tableUrl]) {
    const from =
      dataset &&
      (await inFile(dataset.metadataPath, () => pathInDataset(dataset.metadataPath, url)));
    if (from && !(await statusOf(from))?.isFile()) continue;
    const path = await inFile(output, () => pathInDataset(output, url));
    if (await statusOf(path)) {
      await assertNotAnInput(path, [...inputs, from]);
      if (!isRewrite) {
        throw new GlosskitError({
          code: 'output-exists',
          message: 'The dataset would overwrite this file.',
          remedy: 'Write it into a new folder.',
          file: path,
        });
      }
    }
    const copy = { [Symbol.asyncIterator]: () => createReadStream(from ?? '').iterator() };
    files.push({ path, data: url === tableUrl ? table : copy });
  }
  for (const { path } of files) await inFile(path, () => mkdir(dirname(path), { recursive: true }));
  const described = dataset ? await readText(dataset.metadataPath) : formatMetadata(tableUrl);
  const metadata = revisedMetadata(described, new TextDecoder().decode(table));
  return [...files, { path: output, data: metadata }];
}
