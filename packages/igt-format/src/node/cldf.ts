import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { GlosskitError } from '@glosskit/core';
import { parseMetadata, type CldfMetadata } from '../cldf/metadata.js';

export * from '../cldf/index.js';

const MOST_METADATA_BYTES = 16 * 2 ** 20;

export interface CldfDataset extends CldfMetadata {
  metadataPath: string;
  tablePath: string;
}

/** The path of a file that metadata names. It must lie in the metadata's folder, links followed. */
export async function pathInDataset(metadataPath: string, url: string): Promise<string> {
  const folder = dirname(metadataPath);
  const path = join(folder, url);
  const isInside = (inner: string, outer: string): boolean => {
    const route = relative(outer, inner);
    return route.split(sep)[0] !== '..' && !isAbsolute(route);
  };
  const isPlain = !/^([a-z][a-z\d+.-]*:|\/)|[\\\0]/i.test(url) && !url.split('/').includes('..');
  const real = isPlain ? await realpath(path).catch(() => undefined) : undefined;
  if (isPlain && (real === undefined || isInside(real, await realpath(folder)))) return path;
  throw new GlosskitError({
    code: 'outside-dataset',
    message: `The metadata names "${url}", which is outside its folder.`,
    remedy: 'Put the file beside the metadata, and name it there by a relative path.',
  });
}

/** Reads a dataset's metadata file, and finds its table of examples. */
export async function openDataset(metadataPath: string): Promise<CldfDataset> {
  if ((await stat(metadataPath)).size > MOST_METADATA_BYTES) {
    const message = `This CLDF metadata is larger than the limit of ${MOST_METADATA_BYTES / 2 ** 20} MB.`;
    throw new GlosskitError({
      code: 'too-large',
      message,
      remedy: 'Name its CSV file of examples instead.',
    });
  }
  const metadata = parseMetadata(await readFile(metadataPath, 'utf8'));
  return {
    ...metadata,
    metadataPath,
    tablePath: await pathInDataset(metadataPath, metadata.examples.url),
  };
}

/** The files in a folder that are named as CLDF names its metadata. */
export async function metadataFilesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names
    .filter((name) => /(^|-)metadata\.json$/.test(name))
    .sort()
    .map((name) => join(folder, name));
}

/** The dataset whose table of examples this file is, if its metadata lies beside it. */
export async function datasetOfTable(path: string): Promise<CldfDataset | undefined> {
  for (const metadataPath of await metadataFilesIn(dirname(path))) {
    const dataset = await openDataset(metadataPath).catch(() => undefined);
    if (dataset && resolve(dataset.tablePath) === resolve(path)) return dataset;
  }
  return undefined;
}
