import type { BinaryFormat, Corpus } from '../format.js';
import { findHeader, readGrid, type GridRow } from '../grid/index.js';
import { assertTextWithinLimits } from '../limits.js';
import type { TierOptions } from '../shared/choices.js';
import { takeNumber } from '../text/numbering.js';
import { readLines, withUnusedTiers } from '../text/read.js';
import { zipListing } from '../zip/listing.js';

/** Whether the document's tables start with a header, as a spreadsheet of sentences does. */
function isCorpusTable(rows: readonly GridRow[], options: TierOptions): boolean {
  const header = findHeader(rows.slice(0, 100), options);
  const hasNoOthers = rows.every(({ cells }) => cells.length === header.names.length);
  return header.row === 0 && header.named >= 2 && hasNoOthers;
}

async function read(bytes: Uint8Array, options: TierOptions = {}): Promise<Corpus> {
  const lines = (await import('./document.js')).linesOfDocument(bytes);
  // The bar keeps a text that starts with `<` from passing for XML, which has other limits.
  assertTextWithinLimits(`|${lines.map(({ text }) => text).join('\n')}`);
  const rows = lines.flatMap(({ text, isRow }, i) =>
    isRow ? { cells: text.split('\t'), line: i + 1 } : [],
  );
  // A table of abbreviations or forms may stand among examples.
  const isMostlyTable = rows.length * 2 > lines.filter(({ text }) => text.trim()).length;
  if (isMostlyTable && isCorpusTable(rows, options)) return readGrid(rows, options);
  const plain = lines.map(({ text, isHeading }) => (isHeading ? '' : text));
  // Automatic numbers are not stored, so a zero stands in for them, to show where examples start.
  const numbered = plain.map((text, i) =>
    lines[i].isNumbered && !takeNumber(text) ? `(0)\t${text.trimStart()}` : text,
  );
  const corpus = readLines(numbered, plain);
  for (const sentence of corpus.sentences)
    if (/^0[a-z]*$/.test(sentence.id ?? '')) delete sentence.id;
  return withUnusedTiers(corpus, options);
}

/** Aligned examples or running text in a Word document. A `line` counts paragraphs and tables' rows. */
export const docx: BinaryFormat<TierOptions> = {
  name: 'docx',
  extensions: ['.docx'],
  detect: (bytes) => /word\/document\d*\.xml/.test(zipListing(bytes)),
  read,
};
