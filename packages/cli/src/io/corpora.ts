import { resolve } from 'node:path';
import { holdsAModel, statusOf } from '@glosskit/core/node';
import type { Sentence } from '@glosskit/igt-format';
import { listFiles, type ListedFile } from '@glosskit/igt-format/node';
import { loadDocument, type LoadedDocument, type ReadFlags } from './documents.js';
import { forEachFile, warn } from './failures.js';

/** Paths that a command uses for something else, and that are no part of a folder's corpus. */
interface OtherPaths {
  dictionary?: string;
  output?: string;
}

/** Whether the file is a lexicon or a web page, as an earlier run may have written. */
const isReport = (path: string): Promise<boolean> =>
  loadDocument(path, {}).then(
    () => false,
    ({ code }: { code?: string }) =>
      code === 'dictionary-as-text' || (code === 'unreadable-format' && /\.html?$/i.test(path)),
  );

export async function listCorpus(
  paths: readonly string[],
  { dictionary, output = '' }: OtherPaths,
): Promise<ListedFile[]> {
  // Any other output that lies in a folder may be one of its texts, and so stays an input.
  const isNoText = (await statusOf(output))?.isDirectory() || (await holdsAModel(output));
  const files = await listFiles(paths, { except: [dictionary, isNoText ? output : undefined] });
  const own = files.find(({ path }) => !paths.includes(path) && resolve(path) === resolve(output));
  return own && (await isReport(own.path)) ? files.filter((file) => file !== own) : files;
}

/** Reads files and folders. A bad file among several is reported, and sets the exit code. */
export async function loadDocuments(
  paths: readonly string[],
  flags: ReadFlags & OtherPaths,
): Promise<(LoadedDocument & ListedFile)[]> {
  return forEachFile(await listCorpus(paths, flags), async (file) => ({
    ...(await loadDocument(file.path, flags)),
    ...file,
  }));
}

/** Reads the sentences of files and folders, and reports each file's problems. */
export async function loadCorpora(
  paths: readonly string[],
  flags: ReadFlags & OtherPaths,
): Promise<Sentence[]> {
  const corpora = await forEachFile(await listCorpus(paths, flags), async ({ path }) => {
    const { sentences, problems } = await loadDocument(path, flags);
    warn(path, problems);
    return sentences;
  });
  return corpora.flat();
}
