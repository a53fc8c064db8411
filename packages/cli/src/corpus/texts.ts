import { statusOf } from '@glosskit/core/node';
import type { Text } from '@glosskit/corpus';
import { pathsOf } from '@glosskit/igt-format/node';
import { listCorpus, loadDocuments } from '../io/corpora.js';
import { loadDocument, type LoadedDocument } from '../io/documents.js';
import { warn } from '../io/failures.js';
import { assertNotAnInput, isStandardOutput } from '../io/output.js';

export type LoadedText = LoadedDocument & Text;

export const textOf = (document: LoadedDocument): LoadedText => ({
  ...document,
  name: document.path,
});

type Flags = Parameters<typeof loadDocuments>[1];

/** A folder is read without the output, which may be an earlier report but must not be a text. */
async function assertOutputIsNoText(paths: readonly string[], flags: Flags): Promise<void> {
  const { output, ...others } = flags;
  if (isStandardOutput(output) || !(await statusOf(output))?.isFile()) return;
  const existing = await loadDocument(output, flags).catch(() => undefined);
  if (!existing?.sentences.length) return;
  const listed = (await listCorpus(paths, others)).map(({ path }) => path);
  for (const own of [output, ...pathsOf(existing)]) await assertNotAnInput(own, listed);
}

/** Reads files and folders, and reports their problems, but for the misalignments that `check` lists. */
export async function loadTexts(paths: readonly string[], flags: Flags): Promise<LoadedText[]> {
  await assertOutputIsNoText(paths, flags);
  const documents = await loadDocuments(paths, flags);
  for (const { path, problems } of documents)
    warn(
      path,
      problems.filter(({ code }) => !code.startsWith('misaligned-')),
    );
  return documents.map(textOf);
}
