import { ambiguous, notInFile, type TierOptions } from '../shared/choices.js';
import { possibleHeaders, type Header } from './table.js';

/** What each column may be called, in lower case and without spaces, the likeliest name first. */
const NAMES = {
  text: [
    'text',
    'transcription',
    'sentence',
    'primarytext',
    'orthography',
    'utterance',
    'original',
    'vernacular',
    'tx',
    'word',
    'words',
  ],
  segmentation: [
    'segmentation',
    'segmented',
    'segments',
    'morphemes',
    'morphs',
    'morphemebreaks',
    'morphemebreak',
    'morphology',
    'analysis',
    'mb',
  ],
  gloss: ['gloss', 'glosses', 'glossing', 'morphemegloss', 'morphemeglosses', 'ge'],
  partOfSpeech: ['pos', 'partofspeech', 'partsofspeech', 'ps'],
  translation: ['translation', 'freetranslation', 'translatedtext', 'english', 'ft', 'meaning'],
  id: ['id', 'ref', 'reference', 'number', 'no'],
  comment: ['guess', 'guesses', 'comment', 'comments', 'note', 'notes'],
};

type Role = keyof typeof NAMES;
export type Columns = Partial<Record<Role, number>>;

export const COLUMN_OPTIONS = {
  text: 'textTier',
  segmentation: 'morphTier',
  gloss: 'glossTier',
  partOfSpeech: 'posTier',
  translation: 'translationTier',
} as const;

export const keyOf = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** The columns with a usual name, or else with one that is qualified, as in `Gloss (English)`. */
function candidates(names: readonly string[], role: Role): number[] {
  const indices = [...names.keys()];
  const exact = NAMES[role].map((name) => indices.filter((i) => keyOf(names[i]) === name));
  const qualified = indices.filter((i) => {
    const parts = names[i]
      .toLowerCase()
      .split(/[^\p{L}\p{N}]+/u)
      .filter(Boolean);
    return (
      parts.length === 2 && parts.includes(NAMES[role][0]) && !parts.includes('id') && role !== 'id'
    );
  });
  return exact.find((found) => found.length > 0) ?? qualified;
}

function givenName(role: Role, options: TierOptions): string | undefined {
  return role === 'id' || role === 'comment' ? undefined : options[COLUMN_OPTIONS[role]];
}

/** The first line that names at least `least` of the text, morph, gloss and translation columns. */
export function findHeader(
  source: string,
  options: TierOptions,
  least: number,
): Header | undefined {
  for (const header of possibleHeaders(source)) {
    const keys = header.names.map(keyOf);
    const has = (role: Role): boolean =>
      keys.includes(keyOf(givenName(role, options) ?? '') || ' ') ||
      candidates(header.names, role).length > 0;
    const roles = (['text', 'segmentation', 'gloss', 'translation', 'id'] as const).filter(has);
    if (Math.min(roles.length, keys.length) >= least && roles[0] !== 'id') return header;
  }
  return undefined;
}

export function chooseColumns({ names }: Header, options: TierOptions): Columns {
  const columns: Columns = {};
  const roles = Object.keys(NAMES) as Role[];
  for (const [role, option] of Object.entries(COLUMN_OPTIONS)) {
    const name = options[option];
    if (name === undefined) continue;
    const index = names.findIndex((other) => keyOf(other) === keyOf(name));
    if (index < 0) throw notInFile(name, option, names);
    columns[role as Role] = index;
  }
  // Text comes last, so that `Segmented text` or `Gloss text` is not taken for it.
  for (const role of [...roles.slice(1), 'text' as const]) {
    if (columns[role] !== undefined) continue;
    const found = candidates(names, role).filter((i) => !Object.values(columns).includes(i));
    const english = found.find((i) => /(^|[^a-z])(en|eng|english)([^a-z]|$)/i.test(names[i]));
    const isVital = role === 'text' || role === 'segmentation' || role === 'gloss';
    if (found.length > 1 && isVital && (role !== 'gloss' || english === undefined)) {
      throw ambiguous(
        `column holds the ${role}`,
        COLUMN_OPTIONS[role],
        found.map((i) => names[i]),
      );
    }
    columns[role] = english ?? found.at(0);
  }
  if (columns.text === undefined && columns.segmentation === undefined) {
    throw ambiguous('column holds the text', 'textTier', names);
  }
  return columns;
}
