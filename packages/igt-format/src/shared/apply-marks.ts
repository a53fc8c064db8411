// Gives a word that has been read the origins that its mark records.
import { formatGloss } from '../leipzig.js';
import type { Lines, LineValue, Morph, Word } from '../model.js';
import type { Value } from '../values.js';
import {
  analysisChecksum,
  lineChecksum,
  parseMark,
  valuesByLine,
  WHOLE_WORD,
} from './guess-marks.js';
import type { Mark } from './guess-marks.js';

function applyParts(word: Word, parts: Set<string>): void {
  const isWhole = parts.has(WHOLE_WORD);
  if (isWhole || parts.has('s')) word.origin = 'model';
  word.morphs.forEach((morph, i) => {
    if ((isWhole || parts.has(`m${i + 1}`)) && morph.gloss !== undefined) morph.origin = 'model';
  });
}

/** The word as a format with no line of morphs holds it: one morph, with the word's whole gloss. */
export function asOneMorph(word: Word): Word {
  const { gloss = formatGloss(word), ...rest } = word;
  const origin = word.morphs.some((morph) => morph.origin === 'model') ? 'model' : undefined;
  return { ...rest, morphs: [{ form: word.form, boundary: '', gloss, origin }] };
}

/** A word's own gloss counts as a person's, so a guess must sit on a morph. */
function moveGlossToMorph(word: Word): void {
  word.morphs = [{ form: word.form, boundary: '', gloss: word.gloss }];
  delete word.gloss;
}

function applyVersion1(word: Word, parts: Set<string>): void {
  if (word.morphs.length === 0) return;
  if (word.gloss !== undefined && !(parts.size === 1 && parts.has('s'))) {
    moveGlossToMorph(word);
    parts.add(WHOLE_WORD);
  }
  applyParts(word, parts);
  // These came from the corpus with the gloss.
  for (const morph of word.morphs.filter(({ origin }) => origin === 'model')) {
    if (morph.partOfSpeech !== undefined && word.origin === 'model')
      morph.partOfSpeechOrigin = 'model';
    if (morph.lexeme) morph.lexemeOrigin = 'model';
  }
}

const morphLineNames = ({ morphs }: Word): Set<string> =>
  new Set(morphs.flatMap(({ lines }) => (lines ? Object.keys(lines) : [])));

/** The word as it reads when line `name` is chosen for its glosses, which then form line `other`. */
function withGlossesFrom(word: Word, name: string, other = ''): Word {
  const morphs = word.morphs.map((morph): Morph => {
    const { [name]: chosen, ...lines } = morph.lines ?? {};
    if (morph.gloss !== undefined) lines[other] = { value: morph.gloss };
    return { ...morph, gloss: (chosen as LineValue | undefined)?.value, lines };
  });
  return { ...word, morphs };
}

/** A file may be read with another line for its glosses than when it was marked. */
export function possibleChecksums(word: Word): string[] {
  if (!word.morphs.some(({ lines }) => lines)) return [analysisChecksum(word)];
  const others = [...morphLineNames(word)].map((name) => withGlossesFrom(word, name));
  return [word, ...others].map(analysisChecksum);
}

function applyThroughOtherLine(word: Word, mark: Mark): void {
  const name = [...morphLineNames(word)][possibleChecksums(word).indexOf(mark.checksum ?? '') - 1];
  if (name === undefined) return;
  const present = valuesByLine(word);
  const missing = mark.lines.find((line) => line.name.startsWith('m.') && !present.has(line.name));
  const other = missing?.name.slice('m.'.length) ?? '';
  const view = withGlossesFrom(word, name, other);
  applyMark(view, mark);
  const morphs = view.morphs.map(({ gloss, origin, lines = {}, ...morph }): Morph => {
    const { [other]: own, ...rest } = lines as Partial<Lines>;
    if (gloss !== undefined) rest[name] = { value: gloss, origin };
    return { ...morph, gloss: own?.value, origin: own?.origin, lines: rest as Lines };
  });
  Object.assign(word, view, { morphs });
}

/** A line that has been renamed is known by its checksum. */
function valuesOfRenamed(
  present: Map<string, Value[]> | undefined,
  { name, checksum }: Mark['lines'][number],
  mark: Mark,
): Value[] {
  for (const [other, values] of present ?? []) {
    const isMarked = mark.lines.some((line) => line.name === other);
    const isAlike = /^[mw]\./.test(name) && other.startsWith(name.slice(0, 2));
    if (isAlike && !isMarked && lineChecksum(values) === checksum) return values;
  }
  return [];
}

/** Sets the word's origins, unless a person has edited it since it was marked. */
export function applyMark(word: Word, mark: Mark): void {
  const parts = new Set(mark.parts.split(','));
  if (mark.checksum === undefined) return applyVersion1(word, parts);
  if (mark.checksum !== analysisChecksum(word)) {
    if (word.gloss === undefined) return applyThroughOtherLine(word, mark);
    if (mark.checksum !== analysisChecksum(asOneMorph(word))) return;
    moveGlossToMorph(word);
  }
  const present = mark.lines.length > 0 ? valuesByLine(word) : undefined;
  // A line that is missing is one that the format does not hold.
  const lines = mark.lines.map((line) => ({
    places: line.places,
    checksum: line.checksum,
    values: present?.get(line.name) ?? valuesOfRenamed(present, line, mark),
  }));
  if (lines.some(({ values, checksum }) => values.length > 0 && checksum !== lineChecksum(values)))
    return;
  applyParts(word, parts);
  for (const { values, places } of lines) {
    const guessed = places?.split(',');
    for (const value of values) {
      if (guessed?.includes(`m${value.place + 1}`) ?? true) value.origin = 'model';
    }
  }
}

/** Call this once every value of the word has been read. */
export function applyGuessMark(word: Word, text: string): void {
  const mark = text === '' ? undefined : parseMark(text);
  if (mark) applyMark(word, mark);
}
