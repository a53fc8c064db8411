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

/**
 * Does `work` on each text. A bad file among several is reported, and sets the exit code. A
 * dictionary that lies in a folder is no fault, since projects keep theirs beside their texts.
 */
async function mapTexts<Result>(
  paths: readonly string[],
  flags: ReadFlags & OtherPaths,
  work: (document: LoadedDocument & ListedFile) => Result,
): Promise<Result[]> {
  const files = await listCorpus(paths, flags);
  const results = await forEachFile(files, async (file) => {
    try {
      return [work({ ...(await loadDocument(file.path, flags)), ...file })];
    } catch (error) {
      const isDictionary = error instanceof GlosskitError && error.code === 'dictionary-as-text';
      if (!isDictionary || files.length === 1 || paths.includes(file.path)) throw error;
      process.stderr.write(`${file.path}: Passed over, since it is a dictionary.\n`);
      return [];
    }
  });
  return results.flatMap((own) => own);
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
