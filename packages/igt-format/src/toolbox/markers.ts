// Decides what each marker holds.
import { GlosskitError, type Problem } from '@glosskit/core';
import type { Field } from '../sfm/index.js';
import { dictionaryAsText, notInFile, type TierOptions } from '../shared/choices.js';
import { chooseTiers, TIER_OPTIONS, type ChosenTiers } from '../shared/evidence/index.js';
import { chosenLines } from '../shared/other-lines.js';
import { isChecksummedNote, isNote } from '../shared/read-back.js';
import { chooseRecord } from './record-marker.js';
import { dictionaryEvidence, markersIn, sampleMarkers, type MarkerUse } from './sample.js';
import type { RowKey } from './words.js';

export const GUESS_MARKER = 'guess';
/** For a file whose author has a `\guess` field of their own. */
const SPARE_GUESS_MARKER = 'glosskit';

export interface MarkerOptions extends TierOptions {
  /** The marker that starts each sentence. */
  recordMarker?: string;
}

/** Markers are in lower case, as {@link Field.marker} is. */
export interface Markers {
  uses: ReadonlyMap<string, MarkerUse>;
  record?: string;
  /** The transcription, where that is a line of its own beside the words. */
  transcription?: string;
  /** The marker of each aligned line, and the reverse. */
  rows: Map<RowKey, string>;
  keys: Map<string, RowKey>;
  translation?: string;
  speaker?: string;
  start?: string;
  end?: string;
  /** The markers that may hold notes of guesses, and the one for new notes. */
  notes: Set<string>;
  guess: string;
  problems: Problem[];
}

function noteMarkers(
  fields: readonly Field[],
): Pick<Markers, 'notes' | 'guess'> & { own: Set<string> } {
  const [notes, others] = [new Set([GUESS_MARKER, SPARE_GUESS_MARKER]), new Set<string>()];
  for (const { marker, value } of fields) {
    if (others.has(marker) || value.trim() === '') continue;
    if (!isNote(value)) others.add(marker);
    else if (isChecksummedNote(value)) notes.add(marker);
  }
  const guess = [...notes].find((marker) => !others.has(marker)) ?? `${SPARE_GUESS_MARKER}_guess`;
  return { notes, guess, own: new Set([...notes].filter((marker) => !others.has(marker))) };
}

/** The other lines that notes name, as in `+m.gn#k3f9`. A guess must be read at the level it was marked. */
function notedLines(fields: readonly Field[], notes: ReadonlySet<string>): Map<string, string> {
  const levels = new Map<string, string>();
  for (const { marker, value } of fields) {
    if (!notes.has(marker)) continue;
    for (const [, level, name] of value.matchAll(/\+([mw])\.([^:#\s]+)/g))
      levels.set(name.toLowerCase(), level);
  }
  return levels;
}

/** A file that has no morphs or glosses yet takes any name for them. */
function chooseAllowingNew(
  choose: (options: TierOptions) => ChosenTiers,
  options: TierOptions,
  uses: ReadonlyMap<string, MarkerUse>,
): ChosenTiers {
  const roles = ['morph', 'gloss'] as const;
  const nameOf = (role: 'morph' | 'gloss'): string =>
    options[`${role}Tier`]?.replace(/^\\/, '') ?? '';
  const fresh = roles.filter(
    (role) => /^[^\s\\]+$/.test(nameOf(role)) && !uses.has(nameOf(role).toLowerCase()),
  );
  const refusal = (role: 'morph' | 'gloss'): GlosskitError =>
    notInFile(
      nameOf(role),
      `${role}Tier`,
      Array.from(uses.values(), ({ name }) => name),
    );
  let chosen: ChosenTiers;
  try {
    chosen = choose({
      ...options,
      ...Object.fromEntries(fresh.map((role) => [`${role}Tier`, undefined])),
    });
  } catch (error) {
    const isAboutGloss = error instanceof GlosskitError && error.option === 'glossTier';
    throw isAboutGloss && fresh.includes('gloss') ? refusal('gloss') : error;
  }
  for (const role of fresh) {
    if (uses.get(chosen[role]?.toLowerCase() ?? '')?.filled) throw refusal(role);
    chosen[role] = nameOf(role);
  }
  return chosen;
}

export function chooseMarkers(fields: readonly Field[], options: MarkerOptions): Markers {
  const uses = markersIn(fields);
  const { own, ...noting } = noteMarkers(fields);
  const named = options.recordMarker?.replace(/^\\/, '').toLowerCase();
  if (named !== undefined && !uses.has(named)) throw notInFile(named, 'recordMarker', uses.keys());
  const { tiers, linesUp } = sampleMarkers(fields, uses);
  const evidence =
    (options.textTier ?? options.morphTier) === undefined &&
    dictionaryEvidence(fields, uses, tiers);
  if (evidence) throw dictionaryAsText(evidence);
  const noted = notedLines(fields, noting.notes);
  for (const option of Object.values(TIER_OPTIONS))
    noted.delete(options[option]?.replace(/^\\/, '').toLowerCase() ?? '');
  const candidates = tiers.filter(
    ({ name }) => !own.has(name.toLowerCase()) && !noted.has(name.toLowerCase()),
  );
  const chosen = chooseAllowingNew(
    (given) => chooseTiers(candidates, given, { noun: 'marker', linesUp }),
    options,
    uses,
  );

  const order = [...uses.keys()];
  const isUnderGloss = (name: string): boolean =>
    order.includes(chosen.gloss?.toLowerCase() ?? '') &&
    order.indexOf(name.toLowerCase()) > order.indexOf(chosen.gloss?.toLowerCase() ?? '');
  if (!uses.get(chosen.morph?.toLowerCase() ?? '')?.filled) {
    // Each glossed word is then one morph, and its lines stay as they are if morphs are added.
    chosen.morphLines = chosen.wordLines.filter(isUnderGloss);
    chosen.wordLines = chosen.wordLines.filter((name) => !isUnderGloss(name));
  }
  for (const [marker, { name }] of uses)
    if (noted.has(marker))
      chosen[noted.get(marker) === 'm' ? 'morphLines' : 'wordLines'].push(name);
  const words = chosen.words === chosen.morph ? undefined : chosen.words;
  const lines: [RowKey, string | undefined][] = [
    ['words', words],
    ['morph', chosen.morph],
    ['gloss', chosen.gloss],
    ...chosenLines(chosen),
  ];
  const rows = new Map(
    lines.flatMap(([key, name]) => (name ? [[key, name.toLowerCase()] as const] : [])),
  );
  const lower = (role: 'text' | 'translation' | 'speaker' | 'start' | 'end'): string | undefined =>
    chosen[role]?.toLowerCase();
  const markers: Markers = {
    uses,
    transcription: chosen.text === chosen.words ? undefined : lower('text'),
    rows,
    keys: new Map(Array.from(rows, ([key, marker]) => [marker, key])),
    translation: lower('translation'),
    speaker: lower('speaker'),
    start: lower('start'),
    end: lower('end'),
    ...noting,
    problems: chosen.problems,
  };
  const isFree = (marker: string): boolean => uses.has(marker) && !markers.keys.has(marker);
  markers.record =
    named ?? (isFree('ref') ? 'ref' : chooseRecord(fields, markers, chosen.id?.toLowerCase()));
  return markers;
}

const USUAL: Partial<Record<RowKey, string>> = {
  words: 'tx',
  morph: 'mb',
  gloss: 'ge',
  pos: 'ps',
  meaning: 'wg',
  'word-pos': 'wps',
};

/** A marker for a line that the file lacks. Shoebox's own have one letter. */
export function newMarker(
  key: RowKey,
  isTaken: (marker: string) => boolean,
  isShoebox = false,
): string {
  const usual = USUAL[key]?.slice(0, isShoebox && /^(morph|gloss|pos)$/.test(key) ? 1 : undefined);
  const wanted =
    usual ??
    key
      .slice(2)
      .replace(/[\s\\]/g, '_')
      .replace(/^_|^$/, 'x');
  let name = wanted;
  for (let n = 2; isTaken(name.toLowerCase()); n++) name = `${wanted}_${n}`;
  return name;
}
