import { GlosskitError, type Problem } from '@glosskit/core';
import { LIMITS } from '@glosskit/igt-format';
import { decodeText } from '@glosskit/igt-format/encoding';
import { readDocument, type Document, type FormatOptions } from '@glosskit/igt-format/formats';

/** The libraries' own remedies for these speak of the command line. */
const REMEDIES = new Map([
  ['invalid-bytes', 'Choose its encoding under “Reading options”.'],
  ['unknown-format', 'Use a FLEx, Toolbox, ELAN, shared-task, JSON Lines or plain text file.'],
  ['nothing-to-learn', 'Choose a glossed corpus, or name its tiers under “Reading options”.'],
  ['unencodable', 'Export it in another format.'],
]);

export function describeProblem({ code, message, remedy, line }: Problem, file: string): string {
  const advice =
    REMEDIES.get(code) ??
    remedy.replace(/--(\w+)-(\w+)/g, (_, first: string, second: string) => {
      return `“${first[0].toUpperCase()}${first.slice(1)} ${second}” under “Reading options”`;
    });
  return `${file}${line ? `, line ${line}` : ''}: ${message} ${advice}`;
}

/** Runs `work`, and puts the file, line and remedy into the message, which alone leaves the worker. */
export async function inFile<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Error && 'remedy' in error)) throw error;
    throw new Error(describeProblem(error as Error & Problem, file), { cause: error });
  }
}

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  if (file.size <= LIMITS.fileBytes) return new Uint8Array(await file.arrayBuffer());
  throw new GlosskitError({
    code: 'too-large',
    message: `The file is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB.`,
    remedy: 'Split it into smaller files.',
  });
}

export function readFile(file: File, options: FormatOptions): Promise<Document> {
  return inFile(file.name, async () => {
    const document = readDocument(decodeText(await bytesOf(file), options.encoding), options);
    if (document.sentences.length > 0) return document;
    throw new GlosskitError({
      code: 'empty-file',
      message: 'This file has no sentences.',
      remedy: 'Choose another file.',
    });
  });
}

/** What a user should know about how a file was read. */
export function notesOn(
  { choices = {}, skipped = [], problems }: Document,
  file: string,
): string[] {
  const chosen = Object.entries(choices).map(
    ([name, value]) =>
      `${name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}: ${value}`,
  );
  return [
    ...(chosen.length > 0 ? [`${file} was read with ${chosen.join(', ')}.`] : []),
    ...skipped.map((what) => `${file}: not read: ${what}`),
    ...problems.map((problem) => describeProblem(problem, file)),
  ];
}
