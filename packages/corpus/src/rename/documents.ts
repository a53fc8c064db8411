import { GlosskitError } from '@glosskit/core';
import type { Sentence } from '@glosskit/igt-format';
import { encodeText } from '@glosskit/igt-format/encoding';
import { createFormats, readDocument, saveDocument } from '@glosskit/igt-format/formats';
import type { Document, Saved } from '@glosskit/igt-format/formats';
import { sourceRenamer } from './in-source.js';
import { rename } from './rename.js';
import { newNames, type Renaming } from './renaming.js';

/**
 * Whether the format's writer would change more than the names. Those of FLEx and ELAN take a changed
 * gloss for a new analysis, with new ids, and that of plain text lays examples out in columns. A
 * writer is still needed where a link to ELAN's vocabulary, or padding, must change too.
 */
function isBetterInSource({ format, source }: Document): boolean {
  if (format === 'eaf') return !source.includes('CVE_REF');
  return format === 'flextext' || (format === 'text' && !/\S {2,}\S/.test(source));
}

/** Changes nothing but the names, through the checked write. */
function saveInSource(
  document: Document,
  sentences: readonly Sentence[],
  renaming: Renaming,
): Promise<Saved> {
  const { format: name, options } = document;
  const read = (source: string): Document => readDocument(source, { ...options, from: name });
  const names = newNames({ name, sentences: document.sentences }, renaming);
  const write = sourceRenamer(
    document,
    names,
    name === 'flextext' || name === 'eaf',
    (text) => read(text).sentences,
  );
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
  if (isBetterInSource(document)) {
    const saved = await saveInSource(document, sentences, renaming);
    if (saved.problems.length === 0) return saved;
  }
  const saved = await saveDocument(document, sentences);
  if (saved.format === format) return saved;
  throw new GlosskitError({
    code: 'read-only-format',
    message: `This file has glosses to rename, but a ${format} file cannot be changed.`,
    remedy: 'Rename them in the program that made it.',
  });
}
