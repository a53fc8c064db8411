import { GlosskitError } from '@glosskit/core';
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

export async function listCorpus(
  paths: readonly string[],
  { dictionary, output = '' }: OtherPaths,
): Promise<ListedFile[]> {
  // Any other output that lies in a folder may be one of its texts, and so stays an input.
  const isNoText = (await statusOf(output))?.isDirectory() || (await holdsAModel(output));
  return listFiles(paths, { except: [dictionary, isNoText ? output : undefined] });
}

/** What projects keep beside their texts, and so is no fault in a folder. */
const NO_TEXTS = new Map([
  ['dictionary-as-text', 'it is a dictionary'],
  ['no-examples', 'it has no glossed examples'],
]);

/** Does `work` on each file that `paths` gave. A bad one among several is reported, and sets the exit code. */
export async function forEachText<Result>(
  paths: readonly string[],
  files: readonly ListedFile[],
  work: (file: ListedFile) => Promise<Result>,
): Promise<Result[]> {
  let passed = 0;
  const results = await forEachFile(files, async (file) => {
    try {
      return [await work(file)];
    } catch (error) {
      const reason = error instanceof GlosskitError && NO_TEXTS.get(error.code);
      if (!reason || paths.includes(file.path) || ++passed === files.length) throw error;
      process.stderr.write(`${file.path}: Passed over, since ${reason}.\n`);
      return [];
    }
  });
  return results.flatMap((own) => own);
}

async function mapTexts<Result>(
  paths: readonly string[],
  flags: ReadFlags & OtherPaths,
  work: (document: LoadedDocument & ListedFile) => Result,
): Promise<Result[]> {
  return forEachText(paths, await listCorpus(paths, flags), async (file) =>
    work({ ...(await loadDocument(file.path, flags)), ...file }),
  );
}

/** Reads files and folders. */
export function loadDocuments(
  paths: readonly string[],
  flags: ReadFlags & OtherPaths,
): Promise<(LoadedDocument & ListedFile)[]> {
  return mapTexts(paths, flags, (document) => document);
}

/** Reads the sentences of files and folders, and reports each file's problems. */
export async function loadCorpora(
  paths: readonly string[],
  flags: ReadFlags & OtherPaths,
): Promise<Sentence[]> {
  const corpora = await mapTexts(paths, flags, ({ path, sentences, problems }) => {
    warn(path, problems);
    return sentences;
  });
  return corpora.flat();
}
