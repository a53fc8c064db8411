import { GlosskitError, isModelFile } from '@glosskit/core';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { byteString, isZip, zipListing } from '../zip/listing.js';
import { isLexicon, isWordList } from './dictionaries.js';
import { BINARY_KINDS, BROKEN_ZIP, OTHER_BINARY, OTHER_ZIP, TEXT_KINDS } from './foreign.js';
import type { ForeignKind } from './foreign.js';

export { HEADWORD_HEADINGS, plainHeading } from './dictionaries.js';

export type FileKind = 'text' | 'dictionary' | 'model' | 'unreadable';

export interface Identity {
  /** `text` is anything that is not known to be something else, such as any Excel workbook. */
  kind: FileKind;
  /** Completes "This is …", as in `a Praat TextGrid`. Missing for a text of no certain format. */
  description?: string;
  /** For what is unreadable: how to get a file that can be read. */
  remedy?: string;
}

const START_BYTES = 64 * 1024;

/** A file's first part as text, in which bytes of another encoding do no harm. */
export const startOf = (bytes: Uint8Array): string =>
  legacyHookDecode(bytes.subarray(0, START_BYTES), 'utf-8');

const unreadable = ({ description, remedy }: ForeignKind): Identity => ({
  kind: 'unreadable',
  description,
  remedy,
});

function identifyBinary(bytes: Uint8Array, name: string): Identity | undefined {
  const start = byteString(bytes.subarray(0, 512));
  if (isModelFile(bytes)) return { kind: 'model', description: 'a model' };
  if (/\.onnx$/i.test(name)) return { kind: 'model', description: 'part of a neural model' };
  const listing = zipListing(bytes);
  const foreign = BINARY_KINDS.find(
    (kind) =>
      (kind.start?.test(start) ?? kind.zipped?.test(listing)) && (kind.name?.test(name) ?? true),
  );
  if (foreign) return unreadable(foreign);
  if (!isZip(bytes)) return undefined;
  if (/word\/document\d*\.xml/.test(listing))
    return { kind: 'text', description: 'a Word document' };
  if (listing.includes('xl/workbook.xml')) return { kind: 'text' };
  return unreadable(listing ? OTHER_ZIP : BROKEN_ZIP);
}

const TEXT_ROOTS = new Map([
  ['document', 'a FLEx text'],
  ['ANNOTATION_DOCUMENT', 'an ELAN text'],
]);

function rootOf(start: string): string {
  if (!start.startsWith('<')) return '';
  const markup = start.replace(/<!--[^]*?(?:-->|$)/g, '');
  return /<([\p{L}_][^\s/>]*)/u.exec(markup)?.[1] ?? '';
}

/** Enough of a table to judge it by. The real reader is too strict for a file's first part. */
function startsWordList(start: string): boolean {
  const lines = start.split(/[\r\n]+/, 200);
  return ['\t', ',', ';', '|'].some((delimiter) => {
    const rows = lines.map((line) =>
      line
        .replace(/"([^"]*)"/g, (_, cell: string) => cell.split(delimiter)[0])
        .split(delimiter, 100),
    );
    return rows.some((row) => row.length > 1) && isWordList(rows);
  });
}

/** The same as {@link identify}, for a file that is already decoded. */
export function identifyText(source: string): Identity {
  const start = source.slice(0, START_BYTES).trimStart();
  const root = rootOf(start);
  const foreign = TEXT_KINDS.find((kind) => kind.start?.test(start) ?? kind.root?.test(root));
  if (foreign) return unreadable(foreign);
  if (root === 'lift') return { kind: 'dictionary', description: 'a LIFT dictionary' };
  if (root) return { kind: 'text', description: TEXT_ROOTS.get(root) };
  if (/^\{\s*"format":\s*"glosskit-/.test(start))
    return { kind: 'model', description: 'part of a neural model' };
  if (/^\{\s*"/.test(start)) return { kind: 'text' };
  if (isLexicon(start)) return { kind: 'dictionary', description: 'a Toolbox (SFM) dictionary' };
  if (startsWordList(start)) return { kind: 'dictionary', description: 'a word list' };
  return { kind: 'text' };
}

/** Says what a file is, from its first and last bytes. The name only settles what those leave open. */
export function identify(bytes: Uint8Array, name = ''): Identity {
  const binary = identifyBinary(bytes, name);
  if (binary) return binary;
  const start = startOf(bytes);
  const identity = identifyText(start);
  // UTF-16 with no byte order mark has NULs, but hardly ever two in a row.
  return identity.kind === 'text' && start.includes('\0\0\0') ? unreadable(OTHER_BINARY) : identity;
}

const INSTEAD = {
  text: 'Give a text, such as a FLEx, ELAN or Toolbox file or a spreadsheet of sentences.',
  dictionary: 'Give a LIFT or Toolbox dictionary, or a spreadsheet of words and their meanings.',
};

/** The error for a file that was given as a text or a dictionary, but is something else. */
export function refusal(identity: Identity, wanted: 'text' | 'dictionary'): GlosskitError {
  const { kind, description = 'a text', remedy } = identity;
  if (kind === 'unreadable') {
    return new GlosskitError({
      code: 'unreadable-format',
      message: `This is ${description}, which cannot be read.`,
      remedy:
        wanted === 'text' || /xlsx|lift|unpack/i.test(remedy ?? '')
          ? (remedy ?? '')
          : INSTEAD[wanted],
    });
  }
  return new GlosskitError({
    code: `${kind}-as-${wanted}`,
    message: `This is ${description}, not a ${wanted}.`,
    remedy:
      kind === 'dictionary' ? `${INSTEAD.text} Give this file as the dictionary.` : INSTEAD[wanted],
  });
}

/** Refuses, by name, a file that is known not to be the text or dictionary that is wanted. */
export function assertKind(
  file: Uint8Array | string,
  wanted: 'text' | 'dictionary',
  name?: string,
): void {
  const identity = typeof file === 'string' ? identifyText(file) : identify(file, name);
  if (identity.kind !== wanted && identity.description) throw refusal(identity, wanted);
}
