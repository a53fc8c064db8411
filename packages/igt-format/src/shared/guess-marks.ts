// A word's mark lists what a model gave, with a checksum of it. In `s,m1#k3f9+pos:m1#0ab2`, those
// are the segmentation, the gloss of morph 1 and its part of speech. Marks of version 1 have no
// checksums. docs/formats.md has the whole grammar.
import { formatGloss } from '../leipzig.js';
import type { Lines, LineValue, Morph, Word } from '../model.js';
import { otherValues, type Value } from '../values.js';
import { loosely } from './loose-text.js';

export const WHOLE_WORD = 'all';
const NO_PART = 'none';
const CHECKSUM_DIGITS = 4;

export interface Mark {
  /** Of the segmentation and glosses: `all`, `none`, or a list of `s`, `m1`, `m2`… */
  parts: string;
  checksum?: string;
  /** The other lines, each with its guessed places where those are not all of them. */
  lines: { name: string; places?: string; checksum: string }[];
}

/** FNV-1a. */
function checksumOf(texts: readonly string[]): string {
  const text = texts.map(loosely).join('\n');
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return ((hash >>> 0) % 36 ** CHECKSUM_DIGITS).toString(36).padStart(CHECKSUM_DIGITS, '0');
}

/** Formats divide spellings differently, so one counts only where the word has no morphs. */
export function analysisChecksum({ form, morphs, gloss }: Word): string {
  if (morphs.length === 0)
    return checksumOf([form.replace(/[^\p{L}\p{N}\p{M}]/gu, ''), gloss ?? '']);
  const parts = morphs.flatMap(({ boundary, form, gloss = '' }, i) => [
    i > 0 && boundary !== '-' ? boundary : '',
    form,
    gloss,
  ]);
  return checksumOf(gloss === undefined ? parts : [...parts, gloss]);
}

const lineChecksum = (values: readonly Value[]): string =>
  checksumOf(values.flatMap(({ place, text }) => [String(place), text]));

function linesOf(word: Word): Map<string, Value[]> {
  const lines = new Map<string, Value[]>();
  for (const value of otherValues(word)) {
    const name = value.line.replace(/[^\p{L}\p{N}._-]/gu, '_');
    lines.set(name, [...(lines.get(name) ?? []), value]);
  }
  return lines;
}

function guessedParts({ origin, morphs, gloss }: Word): string {
  if (morphs.length === 0) return NO_PART;
  const glossed = morphs.filter((morph) => morph.gloss !== undefined);
  const isWhole = gloss === undefined && glossed.every((morph) => morph.origin === 'model');
  if (origin === 'model' && isWhole) return WHOLE_WORD;
  const parts = morphs.flatMap((morph, i) =>
    morph.origin === 'model' && morph.gloss !== undefined ? `m${i + 1}` : [],
  );
  return (origin === 'model' ? ['s', ...parts] : parts).join(',') || NO_PART;
}

/** The mark of any word, even one with no guess. `heldLines` names lines as `otherValues` does. */
export function markOf(word: Word, heldLines?: readonly string[]): Mark {
  const lines = [...linesOf(word)].flatMap(([name, values]) => {
    const guessed = values.filter(({ origin }) => origin === 'model');
    if (guessed.length === 0 || heldLines?.includes(name) === false) return [];
    const isWhole = guessed.length === values.length;
    const places = isWhole ? undefined : guessed.map(({ place }) => `m${place + 1}`).join(',');
    return { name, places, checksum: lineChecksum(values) };
  });
  return { parts: guessedParts(word), checksum: analysisChecksum(word), lines };
}

export const marksAGuess = ({ parts, lines }: Mark): boolean =>
  parts !== NO_PART || lines.length > 0;

export function formatMark({ parts, checksum, lines }: Mark): string {
  const others = lines.map(
    ({ name, places, checksum }) => `+${name}${places ? `:${places}` : ''}#${checksum}`,
  );
  return `${parts}#${checksum}${others.join('')}`;
}

const PARTS = String.raw`(?:all|none|[sg]|m\d+)(?:,(?:[sg]|m\d+))*`;
const LINE = String.raw`\+([\p{L}\p{N}._-]+)(?::(m\d+(?:,m\d+)*))?#([0-9a-z]{4})`;
const MARK = new RegExp(`^(${PARTS})(?:#([0-9a-z]{4})((?:${LINE})*))?$`, 'u');
const LINES = new RegExp(LINE, 'gu');

export function parseMark(text: string): Mark | undefined {
  const match = MARK.exec(
    text
      .trim()
      .normalize('NFC')
      .replace(/[\s,]+/g, ','),
  );
  if (!match) return undefined;
  const [, parts, checksum, others = ''] = match;
  const lines = [...others.matchAll(LINES)].map(([, name, places, checksum]) => ({
    name,
    places,
    checksum,
  }));
  return { parts, checksum, lines };
}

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
  const others = [...morphLineNames(word)].map((name) => withGlossesFrom(word, name));
  return [word, ...others].map(analysisChecksum);
}

function applyThroughOtherLine(word: Word, mark: Mark): void {
  const name = [...morphLineNames(word)][possibleChecksums(word).indexOf(mark.checksum ?? '') - 1];
  if (name === undefined) return;
  const present = linesOf(word);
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

/** Sets the word's origins, unless a person has edited it since it was marked. */
export function applyMark(word: Word, mark: Mark): void {
  const parts = new Set(mark.parts.split(','));
  if (mark.checksum === undefined) return applyVersion1(word, parts);
  if (mark.checksum !== analysisChecksum(word)) {
    if (word.gloss === undefined) return applyThroughOtherLine(word, mark);
    if (mark.checksum !== analysisChecksum(asOneMorph(word))) return;
    moveGlossToMorph(word);
  }
  const present = mark.lines.length > 0 ? linesOf(word) : undefined;
  // A line that is missing is one that the format does not hold.
  const lines = mark.lines.map((line) => ({ ...line, values: present?.get(line.name) ?? [] }));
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

/** For a format that marks each word where it stands. Empty if nothing in the word is a guess. */
export function guessMark(word: Word, heldLines?: readonly string[]): string {
  const mark = markOf(word, heldLines);
  return marksAGuess(mark) ? formatMark(mark) : '';
}

/** Call this once every value of the word has been read. */
export function applyGuessMark(word: Word, text: string): void {
  const mark = text === '' ? undefined : parseMark(text);
  if (mark) applyMark(word, mark);
}

/** Whether a mark of version 1, in a format that kept a word's meaning then, covers the meaning. */
export function marksMeaning(text: string): boolean {
  const mark = parseMark(text);
  return !!mark && mark.checksum === undefined && /\b(all|g)\b/.test(mark.parts);
}
