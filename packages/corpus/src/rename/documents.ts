import { encodeText } from '@glosskit/igt-format/encoding';
import { createFormats, readDocument, saveDocument } from '@glosskit/igt-format/formats';
import type { Document, Saved } from '@glosskit/igt-format/formats';
import type { Sentence } from '@glosskit/igt-format';
import { sourceRenamer } from './in-source.js';
import { rename } from './rename.js';
import { newNames, type Renaming } from './renaming.js';

/** Changes nothing but the names, through the checked write. */
function saveInSource(
  document: Document,
  sentences: readonly Sentence[],
  renaming: Renaming,
): Promise<Saved> {
  const { format: name, options } = document;
  const read = (source: string): Document => readDocument(source, { ...options, from: name });
  const names = newNames({ name, sentences: document.sentences }, renaming);
  const write = sourceRenamer(document, names, name !== 'latex', (text) => read(text).sentences);
  const update = (_: string, meant: readonly Sentence[]): string => write(meant);
  const format = { name, detect: () => false, read, write, update };
  return createFormats({ formats: [format] }).saveDocument(document, sentences);
}

/**
 * Renames glosses in a file, in its own format and with every other byte kept. `problems` lists the
 * sentences that were left as they were.
 *
 * @example
 * const { bytes } = await saveRenamed(document, { glosses: [{ from: 'PAST', to: 'PST' }] });
 */
export async function saveRenamed(document: Document, renaming: Renaming): Promise<Saved> {
  const { format, source, options } = document;
  const { texts, count } = rename([{ name: '', sentences: document.sentences }], renaming);
  const [{ sentences }] = texts;
  if (count === 0) {
    const bytes = document.bytes ?? encodeText(source, options?.encoding);
    return { format, bytes, sentences, problems: [] };
  }
  // A manuscript has no writer that keeps its prose.
  if (format === 'latex') return saveInSource(document, sentences, renaming);
  // These writers take a changed gloss for a new analysis, with new ids. They are still needed where
  // a guess mark or a link to ELAN's vocabulary must change too.
  if (format === 'flextext' || (format === 'eaf' && !source.includes('CVE_REF'))) {
    const saved = await saveInSource(document, sentences, renaming);
    if (saved.problems.length === 0) return saved;
  }
  return saveDocument(document, sentences);
}
