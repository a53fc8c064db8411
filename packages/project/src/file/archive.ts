import { GlosskitError } from '@glosskit/core';
import { assertWithinLimits, withoutGuesses, type Sentence } from '@glosskit/igt-format';
import { jsonl } from '@glosskit/igt-format/jsonl';
import { unzipSync, zipSync, type UnzipFileInfo } from 'fflate';
import type { Contents } from '../project.js';
import { contentsOf, entriesOf, parseSentences } from './entries.js';
import { damaged } from './identity.js';

const LARGEST_CONTENT = 2 ** 30;

export function packProject(contents: Contents): Uint8Array {
  const entries = Array.from(
    entriesOf(contents),
    ([path, entry]) => [path, entry.encode()] as const,
  );
  return zipSync(Object.fromEntries(entries), { level: 4 });
}

/** `line` is a sentence's place in its source, which the reader of JSON Lines would replace. */
function checkedSentences(lines: string): Sentence[] {
  const raw = parseSentences(lines);
  return jsonl.read(lines).sentences.map(({ line, ...sentence }, i) => {
    assertWithinLimits(sentence);
    const own = raw[i].line;
    return withoutGuesses(typeof own === 'number' ? { ...sentence, line: own } : sentence);
  });
}

export function unpackProject(bytes: Uint8Array): Contents {
  let size = 0;
  const filter = ({ originalSize }: UnzipFileInfo): boolean =>
    (size += originalSize) <= LARGEST_CONTENT;
  let entries: Record<string, Uint8Array>;
  try {
    // The first pass only adds up the sizes.
    unzipSync(bytes, { filter: (entry) => filter(entry) && false });
    entries = size > LARGEST_CONTENT ? {} : unzipSync(bytes);
  } catch {
    throw damaged('it is incomplete');
  }
  if (size > LARGEST_CONTENT) {
    throw new GlosskitError({
      code: 'too-large',
      message: 'The project unpacks to more than the limit of 1 GB.',
      remedy: 'Divide its texts between several projects.',
    });
  }
  return contentsOf(new Map(Object.entries(entries)), checkedSentences);
}
