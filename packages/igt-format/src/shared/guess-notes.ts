// A format that cannot mark each word keeps the marks of a sentence in one note, as in
// `w2#k3f9 w4:m1#0ab2`. The checksum finds the word; its number only tells equal words apart.
import { isGuessed } from '../guesses.js';
import type { Sentence, Word } from '../model.js';
import { applyMark, possibleChecksums } from './apply-marks.js';
import {
  formatMark,
  markOf,
  marksAGuess,
  parseMark,
  WHOLE_WORD,
  type Mark,
} from './guess-marks.js';

/** Marks a sentence that augmentation made. */
export const SYNTHETIC = 'synthetic';

interface Entry {
  index: number;
  mark: Mark;
}

type Noted = Pick<Sentence, 'words' | 'synthetic'>;

function formatEntry({ index, mark }: Entry): string {
  const text = formatMark(mark);
  return `w${index + 1}${mark.parts === WHOLE_WORD ? text.slice(WHOLE_WORD.length) : `:${text}`}`;
}

function parseEntry(text: string): Entry | undefined {
  const [, number, parts, rest = ''] = /^w(\d+)(?::([^#]+))?(#.*)?$/.exec(text) ?? [];
  const mark = number && parseMark((parts ?? WHOLE_WORD) + rest);
  return mark ? { index: Number(number) - 1, mark } : undefined;
}

const tokensOf = (note: string): string[] => note.split(/\s+|[,;](?=\s|$|w\d)/).filter(Boolean);

/** Empty where the sentence has no guess. A format that holds only some lines can name those. */
export function guessNote({ words, synthetic }: Noted, heldLines?: readonly string[]): string {
  const marks = words.some(isGuessed) ? words.map((word) => markOf(word, heldLines)) : [];
  const guessed = new Set(marks.filter(marksAGuess).map(({ checksum }) => checksum));
  const entries: string[] = [];
  // A person's word that equals a guessed one is listed too, so that neither passes for the other.
  marks.forEach((mark, index) => {
    if (guessed.has(mark.checksum)) entries.push(formatEntry({ index, mark }));
  });
  return (synthetic ? [SYNTHETIC, ...entries] : entries).join(' ');
}

/** Pairs each of `few` with one of `many`, in order, as near to it as the others allow. */
function nearest(few: readonly number[], many: readonly number[]): number[] {
  let next = 0;
  return few.map((place, i) => {
    const last = many.length - (few.length - i);
    while (next < last && Math.abs(many[next + 1] - place) < Math.abs(many[next] - place)) next++;
    return next++;
  });
}

function applyToEquals(words: readonly Word[], places: number[], entries: Entry[]): void {
  if (places.length === 1 && entries.length === 1)
    return applyMark(words[places[0]], entries[0].mark);
  const marked = entries.map(({ index }) => index);
  if (entries.length <= places.length)
    nearest(marked, places).forEach((at, i) => applyMark(words[places[at]], entries[i].mark));
  else nearest(places, marked).forEach((at, i) => applyMark(words[places[i]], entries[at].mark));
}

/** Call this once every value of the sentence has been read. */
export function applyGuessNote(sentence: Noted, note: string): void {
  if (note === '') return;
  const { words } = sentence;
  const groups = new Map<string, { entries: Entry[]; places: number[] }>();
  for (const token of tokensOf(note)) {
    if (token === SYNTHETIC) sentence.synthetic = true;
    const entry = parseEntry(token);
    const checksum = entry?.mark.checksum;
    if (entry && checksum) {
      const group = groups.get(checksum) ?? { entries: [], places: [] };
      groups.set(checksum, group);
      group.entries.push(entry);
    } else if (entry && words[entry.index]) applyMark(words[entry.index], entry.mark);
  }
  if (groups.size === 0) return;
  words.forEach((word, place) => {
    const checksum = possibleChecksums(word).find((own) => groups.has(own));
    groups.get(checksum ?? '')?.places.push(place);
  });
  for (const { entries, places } of groups.values()) applyToEquals(words, places, entries);
}

/** Whether text is a mark or a note, and not a person's own words in a place of the same name. */
export function isGuessText(text: string): boolean {
  return tokensOf(text).every(
    (token) => token === SYNTHETIC || (parseEntry(token) ?? parseMark(token)),
  );
}
