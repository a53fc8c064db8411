import { GlosskitError } from '@glosskit/igt-format';
import { openDocument, saveDocument } from '@glosskit/igt-format/formats';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync } from 'fflate';
import { paragraph, tableRow, wordDocument, workbook, zipped } from './office-files.js';

const LATEX = String.raw`\newcommand{\g}[1]{\textsc{#1}} % a comment
\ea[*]\label{a} Tamoni.\\ \gll t\'{a}mo-ni$_i$ {\it wele}\\ dog-\g{pl} run\\ \glt ‘Dogs.’ \cite[3]{x} \z
\ex \begingl \gla tamo + ni// \glb dog \Pl// \glft Dogs.// \endgl \xe`;
const TYPED = `Prose.\n(1) a. *tamo-ni  wele\n       dog-PL   ***\n\n  kiri\n  child\n‘Dogs.’ (x)\n[guess: w1#0000]\n`;
const WORD = wordDocument(
  `${paragraph('(1)\ttamo-ni')}${paragraph('dog-PL')}<w:tbl>${tableRow('a-b', 'c')}</w:tbl>`,
);
const EXCEL = workbook({
  A: [['Text', 'Segmentation', 'Gloss'], [], ['tamoni', 'tamo-ni', 'dog-PL']],
});

const insertion = fc.constantFrom(
  '',
  ...'\\{}$%[]<>"‘-*\t\n 9',
  '\\\\',
  '\n\n',
  '\\gll ',
  '99999999',
);
const mutations = fc.array(fc.tuple(fc.nat(), fc.nat(12), insertion), {
  minLength: 1,
  maxLength: 5,
});

function mutated(source: string, edits: [number, number, string][]): string {
  return edits.reduce((text, [place, length, inserted]) => {
    const at = place % (text.length + 1);
    return text.slice(0, at) + inserted + text.slice(at + length);
  }, source);
}

/** Reading and saving either work or give a message for the user. */
async function expectNoCrash(bytes: Uint8Array, from: string): Promise<void> {
  const outcome = await openDocument(bytes, { from })
    .then((document) => saveDocument(document, document.sentences))
    .then(() => 'saved')
    .catch((error: unknown) => (error instanceof GlosskitError ? 'refused' : error));
  expect(['saved', 'refused']).toContain(outcome);
}

test.each([
  ['latex', LATEX],
  ['text', TYPED],
])('mutated %s does not crash', (from, source) =>
  fc.assert(
    fc.asyncProperty(mutations, (edits) => expectNoCrash(strToU8(mutated(source, edits)), from)),
    { numRuns: 300 },
  ),
);

describe.each([
  ['docx', WORD],
  ['xlsx', EXCEL],
])('%s does not crash', (from, bytes) => {
  const files = Object.entries(unzipSync(bytes)).map(([path, own]) => [path, strFromU8(own)]);

  test('with mutated XML', () =>
    fc.assert(
      fc.asyncProperty(fc.constantFrom(...files), mutations, ([path, xml], edits) =>
        expectNoCrash(zipped({ ...Object.fromEntries(files), [path]: mutated(xml, edits) }), from),
      ),
      { numRuns: 150 },
    ));

  test('with mutated bytes', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), (at, byte) =>
        expectNoCrash(bytes.with(at, byte), from),
      ),
      { numRuns: 150 },
    ));
});
