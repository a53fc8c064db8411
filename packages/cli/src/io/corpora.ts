import type { Sentence } from '@glosskit/igt-format';
import { loadDocument, type ReadFlags } from './documents.js';
import { warn } from './failures.js';

/** Reads the sentences of several files, and reports each file's problems. */
export async function loadCorpora(files: readonly string[], flags: ReadFlags): Promise<Sentence[]> {
  const corpora: Sentence[][] = [];
  for (const file of files) {
    const { sentences, problems } = await loadDocument(file, flags);
    warn(file, problems);
    corpora.push(sentences);
  }
  return corpora.flat();
}
