import { assertNotAnInput, inFile, readBytes, writeTogether } from '@glosskit/core/node';
import type { FileToWrite, WriteWholeOptions } from '@glosskit/core/node';
import { createFormats, type Document, type FormatOptions } from '../formats/index.js';
import type { Formats, ReadSettings, Saved, WriteSettings } from '../formats/index.js';
import { LIMITS } from '../limits.js';
import type { Sentence } from '../model.js';
import type { CldfDataset } from './cldf.js';
import { datasetFiles, findDataset } from './datasets.js';
import { preambleOf } from './preamble.js';

/** A document that was read from the disk. */
export interface OpenedFile extends Document {
  /** The path that was given. */
  path: string;
  dataset?: CldfDataset;
}

interface OwnFormats {
  /** From `createFormats`, where there are more than the built-in ones. */
  formats?: Formats<FormatOptions>;
}

export type OpenFileOptions = FormatOptions & ReadSettings & OwnFormats;
export type SaveFileOptions = FormatOptions & WriteSettings & WriteWholeOptions & OwnFormats;

/** Reads a file in any format, a CLDF dataset's folder, or standard input for `-`. */
export async function openFile(path: string, options: OpenFileOptions = {}): Promise<OpenedFile> {
  const { formats = createFormats(), ...settings } = options;
  const dataset = (settings.from ?? 'cldf') === 'cldf' ? await findDataset(path) : undefined;
  const name = dataset?.tablePath ?? path;
  const bytes = await readBytes(name, LIMITS.longFileBytes);
  const exampleTable = dataset?.examples;
  const encoding = settings.encoding ?? exampleTable?.encoding;
  if (/\.tex$/i.test(path)) settings.preamble ??= await preambleOf(path);
  const document = await inFile(name, () =>
    formats.openDocument(bytes, { ...settings, name, exampleTable, encoding }),
  );
  return { ...document, path, dataset };
}

/** Every file that a document was read from. */
export function pathsOf({ path, dataset }: OpenedFile): string[] {
  return dataset ? [path, dataset.metadataPath, dataset.tablePath] : [path];
}

/**
 * The files that store `saved` at `path`: several where that is a CLDF dataset's metadata. None of
 * them may be one of `inputs`.
 */
export async function filesOf(
  saved: Saved,
  path: string,
  inputs: readonly (string | undefined)[],
  dataset?: CldfDataset,
): Promise<FileToWrite[]> {
  await assertNotAnInput(path, inputs);
  const isDataset = saved.format === 'cldf' && /\.json$/i.test(path);
  if (isDataset) return datasetFiles(saved.bytes, path, dataset, inputs);
  return [{ path, data: saved.chunks ?? saved.bytes }];
}

/** Checks and writes a document's sentences, whole or not at all, and never over the file itself. */
export async function saveFile(
  document: OpenedFile,
  sentences: readonly Sentence[],
  path: string,
  options: SaveFileOptions = {},
): Promise<Saved> {
  const { formats = createFormats(), onBackup, ...settings } = options;
  const saved = await inFile(document.path, () =>
    formats.saveDocument(document, sentences, { ...settings, name: path }),
  );
  await writeTogether(await filesOf(saved, path, pathsOf(document), document.dataset), {
    onBackup,
  });
  return saved;
}
