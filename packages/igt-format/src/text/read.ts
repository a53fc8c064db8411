import type { Corpus } from '../format.js';
import { splitAtSpaces } from '../labels.js';
import { countLabels } from '../manuscript/evidence.js';
import { sentenceOfRows } from '../manuscript/example.js';
import { counterOf } from '../manuscript/size.js';
import { alignmentProblems } from '../tiers.js';
import { findExamples } from './examples.js';
import { isTranslation } from './line-kinds.js';
import { takeNumber } from './numbering.js';
import { readPlain } from './running.js';

const LONGEST_EXAMPLE = 8;

function looksLikeGlosses(line: string): boolean {
  const words = splitAtSpaces(line);
  const labelled = words.filter((word) => /\p{L}[-=.:]\w/u.test(word) && countLabels(word) > 0);
  return words.length > 1 && labelled.length * 4 >= words.length;
}

/** Reads the aligned examples among the lines or, if there are none, all the lines as raw text. */
export function readLines(lines: readonly string[], rawLines = lines): Corpus {
  const examples = findExamples(lines);
  if (examples.length === 0) return readPlain(rawLines);
  const countWords = counterOf('words');
  for (const { rows } of examples) countWords(rows[0].length);
  const sentences = examples.map((example) => {
    const sentence = sentenceOfRows(example);
    // A long file's rows take as much memory as its sentences, so each is let go once it is read.
    example.rows = [];
    return sentence;
  });
  const isRead = new Uint8Array(lines.length);
  for (const { firstRow, last, surface } of examples)
    isRead.fill(1, surface ? firstRow - 1 : firstRow, last + 1);
  const prose = [...lines.keys()].filter((i) => !isRead[i] && /\p{L}{2}/u.test(lines[i]));
  const unread = prose
    .filter((i) => looksLikeGlosses(lines[i]))
    .map((i) => ({
      code: 'unread-glosses',
      message:
        'This looks like a line of glosses, but no line of words aligns with it, so it is not read.',
      remedy: 'Put it right below its words, with one gloss for each.',
      line: i + 1,
    }));
  // A number and then a translation, with nothing read between them, are an example that was missed.
  const isMissed = (i: number): boolean => {
    if (!isTranslation(lines[i])) return false;
    for (let at = i - 1; at >= Math.max(0, i - LONGEST_EXAMPLE) && !isRead[at]; at--) {
      if (looksLikeGlosses(lines[at]) || isTranslation(lines[at])) return false;
      if (takeNumber(lines[at])) return true;
    }
    return false;
  };
  const missed = prose.filter(isMissed).map((i) => ({
    code: 'unread-example',
    message:
      'This looks like a translation, but no rows above it align, so its example is not read.',
    remedy: 'Put a row of glosses right below its words, with one gloss for each.',
    line: i + 1,
  }));
  return {
    sentences,
    problems: [...sentences.flatMap(alignmentProblems), ...unread, ...missed],
    ...(prose.length > 0 && {
      skipped: [`the prose outside the examples (lines: ${prose.length})`],
    }),
  };
}
