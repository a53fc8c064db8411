import type { Text } from '@glosskit/corpus';
import { loadDocuments } from '../io/corpora.js';
import type { LoadedDocument } from '../io/documents.js';
import { warn } from '../io/failures.js';

export type LoadedText = LoadedDocument & Text;

export const textOf = (document: LoadedDocument): LoadedText => ({
  ...document,
  name: document.path,
});

/** Reads files and folders, and reports their problems, but for the misalignments that `check` lists. */
export async function loadTexts(
  paths: readonly string[],
  flags: Parameters<typeof loadDocuments>[1],
): Promise<LoadedText[]> {
  const documents = await loadDocuments(paths, flags);
  for (const { path, problems } of documents)
    warn(
      path,
      problems.filter(({ code }) => !code.startsWith('misaligned-')),
    );
  return documents.map(textOf);
}
