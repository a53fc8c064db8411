import { GlosskitError } from '@glosskit/core';
import { ambiguous, notInFile, tally, type TierOptions } from '../shared/choices.js';
import { tokensOf, type Field } from './fields.js';
import { lettersOf, similarity } from './similarity.js';

export const GUESS_MARKER = 'guess';
const MOST_MARKERS = 500;

export interface MarkerOptions extends TierOptions {
  /** The marker that starts each sentence. */
  recordMarker?: string;
}

export interface Markers {
  record?: string;
  /** The line whose words the morphs stand under. */
  words: string;
  /** The transcription, where that is a line of its own above the words. */
  transcription?: string;
  morph: string;
  gloss: string;
  partOfSpeech?: string;
  translation?: string;
  /** Every line with one cell for each morph. */
  underMorphs: Set<string>;
}

// Usual names, the likeliest first. A file that uses none of them is read by its structure.
const TEXTS = ['tx', 't', 'txt', 'text', 'tex', 'wd', 'w', 'ut', 'trs', 'or', 'orth'];
const MORPHS = ['mb', 'm', 'mr', 'mph', 'morph', 'mor', 'mo', 'seg'];
const GLOSSES = ['ge', 'g', 'gl', 'mg', 'gls', 'gloss', 'gle', 'eg'];
const PARTS_OF_SPEECH = ['ps', 'p', 'pos', 'mc', 'cat'];
const TRANSLATIONS = [
  'ft',
  'fte',
  'fe',
  'f',
  'fg',
  'l',
  'tr',
  'te',
  'e',
  'en',
  'eng',
  'free',
  'trans',
];
const NOT_TEXT = /^(_.*|ref|id|n[a-z]?|note|com|cm|dt|date|name|title|elan.*|guess)$/;

const countOf = (field: Field): number => tokensOf(field.value).length;

/** Markers whose line respells the one above it, and has at least as many tokens. */
function respellings(fields: readonly Field[]): string[] {
  const found = fields.flatMap((field, i) => {
    const [above, below] = [fields.at(i - 1), fields.at(i + 1)];
    if (i === 0 || !above || above.marker === field.marker || NOT_TEXT.test(above.marker))
      return [];
    if (NOT_TEXT.test(field.marker) || countOf(field) < countOf(above)) return [];
    const isAlike = similarity(lettersOf(above.value), lettersOf(field.value)) > 0.75;
    const isSegmented = /\S[-=]|[-=]\S/.test(field.value) && countOf(field) > countOf(above);
    const isGlossed = below !== undefined && countOf(below) === countOf(field);
    return isAlike && (isSegmented || (isGlossed && /[-=]/.test(field.value))) ? field.marker : [];
  });
  return tally(found).map(([marker]) => marker);
}

/** The markers that mostly follow `anchor` with about as many tokens as it has. */
function linesUnder(fields: readonly Field[], anchor: string, stop: string): Set<string> {
  const matches: string[] = [];
  const filled = new Map<string, number>();
  let expected: number | undefined;
  for (const field of fields) {
    const count = countOf(field);
    if (field.marker === anchor) expected = count;
    else if (field.marker === stop) expected = undefined;
    else if (count > 0) {
      filled.set(field.marker, (filled.get(field.marker) ?? 0) + 1);
      if (count === expected) matches.push(field.marker);
    }
  }
  const usual = tally(matches).filter(
    ([marker, count]) =>
      count * 2 >= (filled.get(marker) ?? 0) &&
      !NOT_TEXT.test(marker) &&
      !TRANSLATIONS.includes(marker),
  );
  return new Set(usual.map(([marker]) => marker));
}

/** Parts of speech are few, and glosses many. */
function chooseGloss(fields: readonly Field[], candidates: string[]): string | undefined {
  const sizes = candidates.map((marker) => {
    const lines = fields.filter((field) => field.marker === marker);
    return new Set(lines.flatMap(({ value }) => tokensOf(value).map(({ text }) => text))).size;
  });
  const varied = candidates.filter((_, i) => sizes[i] * 1.5 > Math.max(...sizes));
  if (varied.length > 1) throw ambiguous('marker holds the glosses', 'glossTier', varied);
  return varied.at(0);
}

/** The marker that comes before the text and cuts it into the most pieces. */
function chooseRecord(
  fields: readonly Field[],
  words: string,
  taken: (string | undefined)[],
): string | undefined {
  const pieces = new Map<string, number>();
  const waiting = new Set<string>();
  const before = fields.slice(
    0,
    Math.max(
      0,
      fields.findIndex(({ marker }) => marker === words),
    ),
  );
  for (const { marker } of before)
    if (!taken.includes(marker) && marker[0] !== '_') pieces.set(marker, 0);
  for (const { marker } of fields) {
    if (pieces.has(marker)) waiting.add(marker);
    if (marker !== words) continue;
    for (const opener of waiting) pieces.set(opener, (pieces.get(opener) ?? 0) + 1);
    waiting.clear();
  }
  const [best] = [...pieces].sort((a, b) => b[1] - a[1]);
  return pieces.size > 0 && best[1] > 1 ? best[0] : undefined;
}

/** The one line of prose that most sentences have after their analysis. */
function proseMarker(
  fields: readonly Field[],
  taken: (string | undefined)[],
  sentences: number,
): string | undefined {
  const free = fields.filter(({ marker }) => !taken.includes(marker) && !NOT_TEXT.test(marker));
  const prose = tally(free.filter((field) => countOf(field) > 1).map(({ marker }) => marker));
  const usual = prose.filter(([, count]) => count * 2 >= sentences).map(([marker]) => marker);
  return (
    usual.find((marker) => /^(f|tr)/.test(marker)) ?? (usual.length === 1 ? usual[0] : undefined)
  );
}

export function chooseMarkers(fields: readonly Field[], options: MarkerOptions): Markers {
  const counts = new Map(tally(fields.map(({ marker }) => marker)));
  if (counts.size > MOST_MARKERS) {
    const message = `The file has ${counts.size} different markers; the limit is ${MOST_MARKERS}.`;
    throw new GlosskitError({ code: 'too-large', message, remedy: 'Export only the texts.' });
  }
  const present = [...counts.keys()].filter((marker) => marker[0] !== '_');
  const filled = new Set(fields.filter(({ value }) => value.trim()).map(({ marker }) => marker));
  const known = (names: string[]): string | undefined =>
    names.find((name) => filled.has(name)) ?? names.find((name) => counts.has(name));
  /** A file that has no such line yet takes any name for it. */
  const given = (option: keyof MarkerOptions, isNew = false): string | undefined => {
    const name = options[option]?.replace(/^\\/, '').toLowerCase();
    if (name === undefined || counts.has(name) || (isNew && /^[^\s\\]+$/.test(name))) return name;
    throw notInFile(name, option, present);
  };

  const usualMorph = known(MORPHS) ?? respellings(fields).at(0);
  const morph = given('morphTier', usualMorph === undefined) ?? usualMorph;
  const aboveMorphs = fields.filter(
    (_, i) => fields[i + 1]?.marker === morph && morph !== undefined,
  );
  const above = tally(aboveMorphs.map(({ marker }) => marker)).find(
    ([marker]) => !NOT_TEXT.test(marker),
  )?.[0];
  const transcription = known(TEXTS);
  const isRespelt = aboveMorphs.some(
    (field) => field.marker === above && !TRANSLATIONS.includes(field.marker),
  );
  const candidates = present.filter(
    (marker) => !NOT_TEXT.test(marker) && !TRANSLATIONS.includes(marker),
  );
  const words =
    given('textTier') ??
    (isRespelt ? above : undefined) ??
    transcription ??
    (candidates.length === 1 ? candidates[0] : morph);
  if (words === undefined) throw ambiguous('marker holds the text', 'textTier', present);

  const underMorphs = linesUnder(fields, morph ?? words, words);
  const partOfSpeech =
    given('posTier') ??
    known(PARTS_OF_SPEECH.filter((name) => underMorphs.has(name) || name === 'ps'));
  const unnamed = [...underMorphs].filter(
    (marker) => marker !== partOfSpeech && marker !== options.translationTier,
  );
  const gloss =
    given('glossTier', !known(GLOSSES) && unnamed.length === 0) ??
    known(GLOSSES) ??
    (morph === undefined ? undefined : chooseGloss(fields, unnamed));
  for (const marker of [gloss, partOfSpeech]) if (marker) underMorphs.add(marker);

  const taken = [words, transcription, morph, ...underMorphs];
  const namedTranslation = given('translationTier') ?? known(TRANSLATIONS);
  const record =
    given('recordMarker') ??
    known(['ref']) ??
    chooseRecord(fields, words, [...taken, namedTranslation]);
  const isShoebox = words.length === 1;
  return {
    record,
    words,
    transcription: transcription === words || options.textTier ? undefined : transcription,
    morph: morph ?? (isShoebox ? 'm' : 'mb'),
    gloss: gloss ?? (isShoebox ? 'g' : 'ge'),
    partOfSpeech,
    translation:
      namedTranslation ?? proseMarker(fields, [...taken, record], counts.get(record ?? words) ?? 0),
    underMorphs,
  };
}
