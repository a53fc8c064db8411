import { resolve } from 'node:path';
import type { Sentence } from '@glosskit/igt-format';
import type { CldfDataset } from '@glosskit/igt-format/cldf';
import { decodeText, encodeText } from '@glosskit/igt-format/encoding';
import {
  readDocument,
  writeDocument,
  writeSentences,
  type Document,
} from '@glosskit/igt-format/node';
import { findDataset, saveDataset } from './datasets.js';
import { FileError, inFile } from './failures.js';
import type { ReadFlags, WriteFlags } from './format-options.js';
import { readTextBytes } from './input.js';
import { assertNotAnInput, writeOutput } from './output.js';

export * from './format-options.js';

export interface LoadedDocument extends Document {
  dataset?: CldfDataset;
}

type Inputs = readonly [string, ...(string | undefined)[]];

export async function loadDocument(path: string, flags: ReadFlags): Promise<LoadedDocument> {
  const dataset = (flags.from ?? 'cldf') === 'cldf' ? await findDataset(path) : undefined;
  const file = dataset?.tablePath ?? path;
  const bytes = await readTextBytes(file);
  return inFile(file, () => {
    const source = decodeText(bytes, flags.encoding);
    const options = { ...flags, exampleTable: dataset?.examples };
    const document = readDocument(source, options);
    // A table with unknown headings would otherwise pass for one sentence a line.
    const isTable = document.format === 'text' && !flags.from && /\.csv$/i.test(file);
    return isTable ? readDocument(source, { ...options, from: 'csv' }) : { ...document, dataset };
  });
}

async function save(
  render: (format: string) => string | Uint8Array,
  format: string,
  { output, lift, importable }: WriteFlags,
  inputs: Inputs,
  dataset?: CldfDataset,
): Promise<void> {
  if (importable !== undefined && format !== 'flextext' && format !== 'lift') {
    const message = '--importable is only for files that go to FLEx.';
    throw new FileError(inputs[0], {
      code: 'unused-option',
      message,
      remedy: 'Add --to flextext, or leave it out.',
    });
  }
  if (lift !== undefined && resolve(lift) === resolve(output ?? '-')) {
    const message = 'The text and the LIFT lexicon would go to the same place.';
    throw new FileError(lift, { code: 'same-output', message, remedy: 'Give each its own name.' });
  }
  await assertNotAnInput(lift, inputs);
  const content = await inFile(inputs[0], () => render(format));
  if (format === 'cldf' && output?.endsWith('.json'))
    await saveDataset(content, output, dataset, inputs);
  else await writeOutput(content, output, inputs);
  if (lift !== undefined) await writeOutput(render('lift'), lift, inputs);
}

const widthFor = ({ output }: WriteFlags): number | undefined =>
  output ? undefined : process.stdout.columns;

/** Writes a document's sentences. `inputs` starts with the document's own path. */
export function saveDocument(
  document: LoadedDocument,
  sentences: readonly Sentence[],
  flags: WriteFlags,
  inputs: Inputs,
): Promise<void> {
  const { dataset, format, options } = document;
  const render = (to: string): string | Uint8Array => {
    const content = writeDocument(document, sentences, { ...flags, to, width: widthFor(flags) });
    // An updated file keeps its bytes, and so its encoding. A new file is UTF-8, as is a terminal.
    const isUpdate =
      to === format && to !== 'text' && (flags.output !== undefined || !process.stdout.isTTY);
    return isUpdate ? encodeText(content, options?.encoding) : content;
  };
  return save(
    render,
    flags.to ?? format,
    flags,
    [...inputs, dataset?.metadataPath, dataset?.tablePath],
    dataset,
  );
}

/** Writes sentences as a new file, in `format` unless `--to` names another. */
export function saveSentences(
  sentences: readonly Sentence[],
  format: string,
  flags: WriteFlags,
  inputs: Inputs,
): Promise<void> {
  const render = (to: string): string =>
    writeSentences(sentences, to, { ...flags, width: widthFor(flags) });
  return save(render, flags.to ?? format, flags, inputs);
}
