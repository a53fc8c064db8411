// Finds the lines that look like examples but were not read as such, so that none is lost in silence.
import type { Problem } from '@glosskit/core';
import { splitAtSpaces } from '../labels.js';
import { looksLikeGlosses } from '../manuscript/evidence.js';
import type { Sentence } from '../model.js';
import { lettersOf } from '../shared/evidence/spelling.js';
import { isBlank, isTranslation } from './line-kinds.js';
import { takeNumber } from './numbering.js';

const LONGEST_EXAMPLE = 8;
const LONGEST_ROW = 25;
const SAMPLED_SENTENCES = 2000;

const UNREAD = {
  'unread-glosses': [
    'This looks like a line of glosses, but no line of words aligns with it, so it is not read.',
    'Put it right below its words, with one gloss for each.',
  ],
  'unread-example': [
    'This looks like part of an example, but its rows do not align, so it is not read.',
    'Put a row of glosses right below its words, with one gloss for each, and the translation next.',
  ],
  'unread-sentence': [
    'This looks like a sentence in the language of the examples, but it was taken for prose.',
    'To have it read, put its translation below it in quotation marks, or *** below each word.',
  ],
} as const;

/** Whether a numbered line has one below it that is about as long, as a row of glosses is. */
function startsRows(line: string, below = ''): boolean {
  const number = takeNumber(line);
  if (!number || isBlank(below) || takeNumber(below) || isTranslation(below)) return false;
  const [upper, lower] = [number.text, below].map((row) => splitAtSpaces(row).length);
  return lower > 1 && upper <= LONGEST_ROW && Math.abs(upper - lower) <= 1 + Math.min(upper, lower);
}

/** Whether a translation has a number, two rows or an example that lacks one shortly above it. */
function endsRows(lines: readonly string[], at: number, owners: readonly Owner[]): boolean {
  if (!isTranslation(lines[at])) return false;
  for (let i = at - 1; i >= Math.max(0, at - LONGEST_EXAMPLE); i--) {
    const owner = owners[i];
    if (owner) return owner.translation === undefined;
    if (looksLikeGlosses(lines[i]) || isTranslation(lines[i])) return false;
    if (takeNumber(lines[i])) return !startsRows(lines[i], lines[i + 1]);
  }
  return false;
}

function triplesOf(text: string): string[] {
  return splitAtSpaces(text).flatMap((word) => {
    const letters = ` ${lettersOf(word)} `;
    return Array.from({ length: letters.length - 2 }, (_, i) => letters.slice(i, i + 3));
  });
}

/** Tells whether a line is spelt like the examples, and unlike their translations and glosses. */
function languageTest(sentences: readonly Sentence[]): (line: string) => boolean {
  const sample = sentences.slice(0, SAMPLED_SENTENCES);
  const glossesOf = ({ words }: Sentence): string =>
    words.flatMap(({ morphs }) => morphs.map(({ gloss = '' }) => gloss)).join(' ');
  const own = new Set(sample.flatMap(({ text }) => triplesOf(text)));
  const other = new Set(sample.flatMap((one) => triplesOf(`${one.translation} ${glossesOf(one)}`)));
  return (line) => {
    const triples = triplesOf(takeNumber(line)?.text ?? line);
    const [ours, theirs] = [own, other].map((known) => triples.filter((one) => known.has(one)));
    return ours.length > 0.3 * triples.length && ours.length > 2 * theirs.length;
  };
}

/** The sentence to which a line belongs, if it was read. */
type Owner = Sentence | undefined;

/** Reports the lines of `prose`, given by index, that may not be prose. */
export function unreadProblems(
  lines: readonly string[],
  prose: readonly number[],
  owners: readonly Owner[],
  sentences: readonly Sentence[],
): Problem[] {
  if (prose.length === 0) return [];
  const isInLanguage = languageTest(sentences);
  const kindOf = (i: number): keyof typeof UNREAD | undefined => {
    const [line, below = ''] = [lines[i], owners[i + 1] ? '' : lines[i + 1]];
    if (looksLikeGlosses(line)) return 'unread-glosses';
    if (looksLikeGlosses(below)) return undefined;
    if (startsRows(line, below) || endsRows(lines, i, owners)) return 'unread-example';
    return isInLanguage(line) && !owners[i + 1] ? 'unread-sentence' : undefined;
  };
  return prose.flatMap((i) => {
    const code = kindOf(i);
    return code ? { code, message: UNREAD[code][0], remedy: UNREAD[code][1], line: i + 1 } : [];
  });
}

/** Reports a text that was read as raw sentences although some of them look like glosses. */
export function glossesAsText(lines: readonly string[], sentences: readonly Sentence[]): Problem[] {
  const sample = sentences.slice(0, SAMPLED_SENTENCES);
  const found = sample.filter(({ text, line = 0, translation }) => {
    const [above = '', own, below = ''] = [lines[line - 2], lines[line - 1], lines[line]];
    const isMiddle = isTranslation(below) && !isBlank(above) && !isTranslation(above);
    return (
      looksLikeGlosses(text) ||
      (own.trim() === text && (startsRows(above, own) || (isMiddle && !translation)))
    );
  });
  // Any long text has a few such lines by chance.
  if (found.length * 50 <= sample.length) return [];
  return [
    {
      code: 'unread-glosses',
      message:
        'This may be a line of glosses, but too few examples align, so every line was read as a sentence.',
      remedy: 'Give each word one gloss, right below it, and each example a quoted translation.',
      line: found[0].line,
    },
  ];
}
