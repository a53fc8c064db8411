import type { BinaryFormat, Corpus } from '../format.js';
import { takeNumber } from '../text/numbering.js';
import { readLines } from '../text/read.js';
import { zipListing } from '../zip/listing.js';

async function read(bytes: Uint8Array): Promise<Corpus> {
  const lines = (await import('./document.js')).linesOfDocument(bytes);
  const plain = lines.map(({ text, isHeading }) => (isHeading ? '' : text));
  // Automatic numbers are not stored, so a zero stands in for them, to show where examples start.
  const numbered = plain.map((text, i) =>
    lines[i].isNumbered && !takeNumber(text) ? `(0)\t${text.trimStart()}` : text,
  );
  const corpus = readLines(numbered, plain);
  for (const sentence of corpus.sentences)
    if (/^0[a-z]*$/.test(sentence.id ?? '')) delete sentence.id;
  return corpus;
}

/** Aligned examples or running text in a Word document. A `line` counts paragraphs and tables' rows. */
export const docx: BinaryFormat = {
  name: 'docx',
  extensions: ['.docx'],
  detect: (bytes) => /word\/document\d*\.xml/.test(zipListing(bytes)),
  read,
};
