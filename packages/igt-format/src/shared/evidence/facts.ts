// Finds the lines that say who spoke and when.
import { parseSpan } from '../times.js';
import type { Choice } from './choice.js';
import { best, type Line } from './lines.js';

const MOST_SPEAKERS = 12;
const LONGEST_SENTENCE_MS = 120_000;

export function chooseFacts(choice: Choice): void {
  const { roles } = choice;
  const times = choice.free.filter(({ profile }) => profile.numbers > 0.9 || profile.filled === 0);
  const [start, end] = (['start', 'end'] as const).map((role) =>
    best(times, (line) => line.named(role) || -Infinity),
  );
  if (start && end) Object.assign(roles, { start, end });
  roles.speaker = choice.named(
    'speaker',
    choice.free.filter(({ profile }) => profile.length < 4 && profile.affixes === 0),
  );
}

const valuesOf = ({ sample }: Line): string[] => sample.cells.map((cells) => cells.join(' '));

/** Whether two lines give spans that follow one another, each as long as a sentence could be. */
function areTimes(start: Line, end: Line): boolean {
  const ends = valuesOf(end);
  const pairs = valuesOf(start).flatMap((from, i) => (from && ends[i] ? [[from, ends[i]]] : []));
  // Small whole numbers are more likely pages or lines.
  if (pairs.length < 2 || !pairs.some((pair) => /[.,:]\d|\d{4}/.test(pair.join(' ')))) return false;
  const spans = pairs.map(([from, to]) => parseSpan(from, to));
  const sound = spans.filter((span, i) => {
    const length = span ? span.end - span.start : 0;
    return (
      length > 200 &&
      length < LONGEST_SENTENCE_MS &&
      !(Number(spans[i - 1]?.start) >= Number(span?.start))
    );
  });
  return sound.length > 0.8 * spans.length;
}

/** A name such as `c3` or `column 4` says nothing. One such as `Genre` says that a line is no speaker. */
const isNameless = ({ name, hint }: Line): boolean =>
  !hint.role && !/\p{L}{4}/u.test(name.replace(/^(?:column|field|tier)/i, ''));

function mayBeSpeaker(line: Line, isTranscript: boolean): boolean {
  const values = valuesOf(line).filter(Boolean);
  const { size } = new Set(values);
  const turns = values.filter((value, i) => value !== values[i - 1]).length;
  return (
    isNameless(line) &&
    values.every((value) => /^\p{L}[\p{L}\p{M} ]{0,30}\d{0,2}$/u.test(value)) &&
    line.profile.length < 4 &&
    size <= MOST_SPEAKERS &&
    size < values.length &&
    (isTranscript || turns > size)
  );
}

/** Times show themselves by their values. A speaker could as well be a genre, so it is only reported. */
export function chooseUnnamedFacts(choice: Choice): void {
  const { roles } = choice;
  const numeric = choice.free.filter(({ hint, profile }) => !hint.role && profile.numbers > 0.9);
  const at = roles.start
    ? -1
    : numeric.findIndex((line, i) => i > 0 && areTimes(numeric[i - 1], line));
  if (at > 0) [roles.start, roles.end] = [numeric[at - 1], numeric[at]];
  const speakers = roles.speaker
    ? []
    : choice.free.filter((line) => mayBeSpeaker(line, !!roles.start));
  if (speakers.length === 0) return;
  choice.problems.push({
    code: 'unread-speakers',
    message: `The speakers may be in "${speakers.map(({ name }) => name).join('" or "')}", which was not read.`,
    remedy: 'If they are, rename it "speaker".',
  });
}
