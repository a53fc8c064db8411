import type { Sentence } from '@glosskit/igt-format';
import { FORMAT_NAMES, readDocument, writeDocument } from '@glosskit/igt-format/formats';
import type { Document } from '@glosskit/igt-format/formats';
import { Option, type Command } from 'commander';
import { encodingOption, outputOption } from '../options.js';
import { inFile } from './failures.js';
import { readText } from './input.js';
import { writeOutput } from './output.js';

export interface ReadFlags {
  from?: string;
  encoding?: string;
}

export interface WriteFlags extends ReadFlags {
  to?: string;
  output?: string;
}

/** Adds the options of every command that reads interlinear text. */
export function addReadOptions(command: Command): Command {
  const from = new Option('--from <format>', 'the input format, instead of recognising it');
  return command.addOption(from.choices(FORMAT_NAMES)).addOption(encodingOption());
}

/** Adds the options of every command that writes interlinear text. */
export function addWriteOptions(command: Command): Command {
  const to = new Option('--to <format>', "the output format (default: the input's)");
  return command.addOption(to.choices(FORMAT_NAMES)).addOption(outputOption());
}

export async function loadDocument(path: string, flags: ReadFlags): Promise<Document> {
  const source = await readText(path, flags.encoding);
  return inFile(path, () => readDocument(source, { from: flags.from }));
}

/** Writes a document's sentences. `inputs` starts with the document's own path. */
export async function saveDocument(
  document: Document,
  sentences: readonly Sentence[],
  flags: WriteFlags,
  inputs: readonly [string, ...(string | undefined)[]],
): Promise<void> {
  const width = flags.output ? undefined : process.stdout.columns;
  const content = await inFile(inputs[0], () =>
    writeDocument(document, sentences, { to: flags.to, width }),
  );
  await writeOutput(content, flags.output, inputs);
}
