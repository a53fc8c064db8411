import { resolve } from 'node:path';
import { GlosskitError } from '@glosskit/core';
import type { Sentence } from '@glosskit/igt-format';
import { decodeText } from '@glosskit/igt-format/encoding';
import { filesOf, openFile, pathsOf, type OpenedFile, type Saved } from '@glosskit/igt-format/node';
import type { WriteSettings } from '@glosskit/igt-format/formats';
import { inFile, warnOfAll } from './failures.js';
import type { ReadFlags, WriteFlags } from './format-options.js';
import { keepHeapSmallFor } from './heap.js';
import { formats } from './formats.js';
import { assertNotAnInput, isStandardOutput, print, writeFiles } from './output.js';
import { withNotice } from './progress.js';

export * from './format-options.js';

export type LoadedDocument = OpenedFile;

/** The files that the output must not replace, starting with the one that messages name. */
type Inputs = readonly [string, ...(string | undefined)[]];

export async function loadDocument(path: string, flags: ReadFlags): Promise<LoadedDocument> {
  await keepHeapSmallFor(path);
  const open = (): Promise<LoadedDocument> => openFile(path, { ...flags, formats });
  return path === '-' ? open() : withNotice('Reading…', open);
}

export function outputFormat(own: string, { to, output }: WriteFlags): string {
  return formats.outputFormatOf(own, { to, name: output });
}

function assertUsable(
  { output, lift, importable }: WriteFlags,
  format: string,
  file: string,
): void {
  if (importable !== undefined && format !== 'flextext' && format !== 'lift') {
    throw new GlosskitError({
      code: 'unused-option',
      message: '--importable is only for files that go to FLEx.',
      remedy: 'Add --to flextext, or leave it out.',
      file,
    });
  }
  if (lift !== undefined && resolve(lift) === resolve(output ?? '-')) {
    const message = 'The text and the LIFT lexicon would go to the same place.';
    const remedy = 'Give each its own name.';
    throw new GlosskitError({ code: 'same-output', message, remedy, file: lift });
  }
}

/** A terminal takes UTF-8 text, whatever the file's own encoding. */
function forTerminal({ bytes, format }: Saved, document: LoadedDocument | undefined): string {
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3) {
    const message = `A ${format} file cannot be shown in a terminal.`;
    throw new GlosskitError({ code: 'binary-output', message, remedy: 'Name a file with -o.' });
  }
  const isUpdate = format === document?.format && format !== 'text';
  return decodeText(bytes, isUpdate ? document.options?.encoding : undefined);
}

async function save(
  render: (settings: WriteFlags) => Promise<Saved>,
  format: string,
  flags: WriteFlags,
  inputs: Inputs,
  document?: LoadedDocument,
): Promise<Saved> {
  const { output, lift } = flags;
  assertUsable(flags, format, inputs[0]);
  await assertNotAnInput(lift, inputs);
  const width = isStandardOutput(output) ? process.stdout.columns : undefined;
  const saved = await withNotice('Writing and checking…', () =>
    inFile(inputs[0], () => render({ ...flags, width, to: format })),
  );
  const outputs = [{ saved, path: output }];
  if (lift !== undefined)
    outputs.push({ saved: await render({ ...flags, to: 'lift' }), path: lift });
  const files = [];
  for (const { saved, path } of outputs) {
    if (!isStandardOutput(path))
      files.push(...(await filesOf(saved, path, inputs, document?.dataset)));
    else
      await print(
        process.stdout.isTTY ? forTerminal(saved, document) : (saved.chunks ?? saved.bytes),
      );
  }
  await writeFiles(files);
  warnOfAll(inputs[0], saved.problems);
  return saved;
}

/** Writes a document's sentences, and reports what the check found. */
export function saveDocument(
  document: LoadedDocument,
  sentences: readonly Sentence[],
  flags: WriteFlags & Pick<WriteSettings, 'originals'>,
  inputs: readonly (string | undefined)[] = [],
): Promise<Saved> {
  return save(
    (settings) => formats.saveDocument(document, sentences, settings),
    outputFormat(document.format, flags),
    flags,
    [document.path, ...pathsOf(document), ...inputs],
    document,
  );
}

/** Writes sentences as a new file, in `format` unless `--to` or the output's name says otherwise. */
export function saveSentences(
  sentences: readonly Sentence[],
  format: string,
  flags: WriteFlags,
  inputs: Inputs,
): Promise<Saved> {
  const render = (settings: WriteFlags): Promise<Saved> =>
    formats.saveSentences(sentences, settings);
  return save(render, outputFormat(format, flags), flags, inputs);
}
