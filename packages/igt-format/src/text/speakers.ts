// In a conversation, a line may start with who speaks, as in `A: …`.
import { splitAtSpaces } from '../labels.js';
import { hintOf } from '../shared/evidence/names.js';
import { indentOf, isBlank, isQuotation } from './line-kinds.js';
import { takeNumber } from './numbering.js';
import type { Row } from './rows.js';

const SPEAKER = /^(\s*)(\p{Lu}[\p{L}\p{M}\d._-]{0,19}(?: [\p{Lu}\d][\p{L}\d.]{0,15})?):\s+(?=\S)/u;
const MOST_SPEAKERS = 30;

interface Turn {
  speaker: string;
  /** The line with blanks in the name's place, so that its columns stay where they are. */
  text: string;
  /** Where the line goes on after the name. */
  end: number;
}

function takeSpeaker(line: string): Turn | undefined {
  const [written, , speaker] = SPEAKER.exec(line) ?? [];
  if (!written) return undefined;
  const text = written.replace(/[^\t]/g, ' ') + line.slice(written.length);
  return { speaker, text, end: written.length };
}

/** What stands before an example's first row to name its speaker, if the name would read back. */
export function speakerMargin(speaker = ''): string {
  return takeSpeaker(`${speaker}: a`)?.speaker === speaker ? `${speaker}: ` : '';
}

/** A word may end in a colon too, but it then has something in its column on the row below. */
function turnAbove(line: string, below = ''): Turn | undefined {
  const turn = takeSpeaker(line);
  if (!turn || isBlank(below) || isQuotation(line)) return undefined;
  const isClear =
    indentOf(below) >= turn.end ||
    splitAtSpaces(turn.text).length === splitAtSpaces(below).length ||
    (/^\p{Lu}\d?$/u.test(turn.speaker) && isQuotation(below));
  return isClear ? turn : undefined;
}

/** The lines with blanks for the names that start examples, and those names by their line's index. */
export function withoutSpeakers(written: readonly string[]): {
  lines: string[];
  speakers: Map<number, string>;
} {
  const speakers = new Map<number, string>();
  const lines = written.map((line, i) => {
    if (!line.includes(': ') && !line.includes(':\t')) return line;
    const { text = line, end = 0 } = takeNumber(line) ?? {};
    const turn = turnAbove(text, written[i + 1]);
    if (!turn) return line;
    speakers.set(i, turn.speaker);
    return line.slice(0, end) + turn.text.slice(end);
  });
  return { lines, speakers };
}

/**
 * Sets apart the names that start many lines of a raw text. A line whose name says that it is a
 * translation goes with the line above.
 */
export function withSpeakers(rows: Row[]): Row[] {
  const turns = rows.map(({ text }) => (text.includes(':') ? takeSpeaker(text) : undefined));
  const names = turns.flatMap((turn) => turn?.speaker ?? []);
  const { size } = new Set(names);
  const recur = size < names.length || (size > 1 && names.every(({ length }) => length < 4));
  if (!recur || size > MOST_SPEAKERS || names.length * 3 < rows.length) return rows;
  const roleOf = (name: string): string | undefined =>
    name.length > 2 ? hintOf(name).role : undefined;
  const kept: Row[] = [];
  rows.forEach((row, i) => {
    const [turn, above] = [turns[i], kept.at(-1)];
    if (!turn) return void kept.push(row);
    const [role, text] = [roleOf(turn.speaker), turn.text.trim()];
    if (role === 'translation' && above && !above.translation) above.translation = text;
    else kept.push({ ...row, text, speaker: role === 'text' ? undefined : turn.speaker });
  });
  return kept;
}
