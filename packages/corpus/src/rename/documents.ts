import { GlosskitError } from '@glosskit/core';
import { splitAtSpaces, type Sentence } from '@glosskit/igt-format';
import { encodeText } from '@glosskit/igt-format/encoding';
import {
  createFormats,
  openDocument,
  readDocument,
  saveDocument,
  sourceOf,
} from '@glosskit/igt-format/formats';
import type { Document, Saved } from '@glosskit/igt-format/formats';
import { sourceRenamer } from './in-source.js';
import { rename } from './rename.js';
import { newNames, type Renaming } from './renaming.js';

const hasPadding = (line: string): boolean => /\S {2,}\S/.test(line);

/** For each sentence, whether its words stand in columns: all do, in a file that is mostly padded. */
function inColumns({ source, sentences }: Document): boolean[] {
  const lines = source.split(/\r\n?|\n/);
  const long = lines.filter((line) => splitAtSpaces(line).length > 2);
  const isMostly = long.filter(hasPadding).length * 2 > long.length;
  return sentences.map(({ line = 1 }, i) => {
    const next = sentences.at(i + 1)?.line ?? Infinity;
    return isMostly || lines.slice(line - 1, next - 1).some(hasPadding);
  });
}

/**
 * For each sentence, whether the format's writer should change it. Otherwise the writer would change
 * more than the names: those of FLEx and ELAN take a changed gloss for a new analysis, with new ids, and
 * those of Toolbox and plain text lay words out in columns.
 */
function needWriter(document: Document): boolean[] {
  const { format, sentences } = document;
  if (format === 'toolbox' || format === 'text') return inColumns(document);
  // A link to ELAN's vocabulary must change with its value.
  const isEditable =
    format === 'flextext' || (format === 'eaf' && !sourceOf(document).includes('CVE_REF'));
  return sentences.map(() => !isEditable);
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
    { source: sourceOf(document), sentences: document.sentences },
    names,
    name === 'flextext' || name === 'eaf',
    (text) => read(text).sentences,
  );
  const update = (_: string, meant: readonly Sentence[]): string => write(meant);
  const format = { name, detect: () => false, read, write, update };
  return createFormats({ formats: [format] }).saveDocument(document, sentences);
}

function unchanged({ format, source, options, bytes, sentences }: Document): Saved {
  return { format, bytes: bytes ?? encodeText(source, options?.encoding), sentences, problems: [] };
}

/** A writer respells a gloss that its format cannot hold, which would give a name that nobody chose. */
function withExactNames(document: Document, saved: Saved): Saved {
  const loss = saved.problems.find(({ code }) => code === 'not-converted');
  if (!loss) return saved;
  const remedy = 'It was left as it was. Join the words of the new gloss with periods.';
  return { ...unchanged(document), problems: [{ ...loss, code: 'not-written', remedy }] };
}

/**
 * Renames glosses in a file, in its own format and with every other byte kept. `problems` lists the
 * sentences that were left as they were.
 *
 * @example
 * const { bytes } = await saveRenamed(document, { glosses: [{ from: 'PAST', to: 'PST' }] });
 */
export async function saveRenamed(document: Document, renaming: Renaming): Promise<Saved> {
  const { format, options } = document;
  const { texts, count } = rename([{ name: '', sentences: document.sentences }], renaming);
  const [{ sentences }] = texts;
  if (count === 0) return unchanged(document);
  // A manuscript has no writer that keeps its prose.
  if (format === 'latex') return saveInSource(document, sentences, renaming);
  const isForWriter = needWriter(document);
  let [current, meant] = [document, sentences];
  if (isForWriter.includes(false)) {
    const plain = sentences.map((own, i) => (isForWriter[i] ? document.sentences[i] : own));
    const edited = await saveInSource(document, plain, renaming);
    // A guess mark has a checksum, which only the writer can renew.
    if (edited.problems.length === 0) {
      if (!isForWriter.includes(true)) return edited;
      current = await openDocument(edited.bytes, { ...options, from: format });
      meant = current.sentences.map((own, i) => (isForWriter[i] ? sentences[i] : own));
    }
  }
  const saved = await saveDocument(current, meant);
  if (saved.format === format) return withExactNames(document, saved);
  throw new GlosskitError({
    code: 'read-only-format',
    message: `This file has glosses to rename, but a ${format} file cannot be changed.`,
    remedy: 'Rename them in the program that made it.',
  });
}
