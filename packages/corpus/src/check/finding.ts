import type { Sentence } from '@glosskit/igt-format';
import crc32 from 'crc-32';
import type { Passage, Place } from '../texts.js';

/** Each kind of finding, with a name for people. */
export const FINDING_KINDS = {
  'mistyped-gloss': 'Mistyped gloss',
  'misplaced-gloss': "Another morph's gloss",
  'rare-gloss': 'Unexpected gloss',
  'variant-gloss': 'Two spellings of one gloss',
  lookalike: 'Lookalike character',
  segmentation: 'Two segmentations of one word',
  misaligned: 'Lines that do not align',
  dictionary: 'Not as in the dictionary',
} as const;

export type FindingKind = keyof typeof FINDING_KINDS;

/** A likely slip. Its place is that of its first occurrence. */
export interface Finding extends Place {
  /** Depends on what was found and not on where, so a dismissal outlives edits to the corpus. */
  id: string;
  kind: FindingKind;
  /** From 0 to 1. It ranks findings, and is not a calibrated probability. */
  score: number;
  /** The morph or the segmented word. Missing where a label or a whole sentence is meant. */
  form?: string;
  gloss?: string;
  /** The field of the finding that `suggestion` would replace. */
  replaces?: 'gloss' | 'form';
  suggestion?: string;
  /** Why, in a sentence or two. */
  reason: string;
  /** How often the suggested spelling is used. */
  usualCount?: number;
  /** Every occurrence. */
  places: Place[];
  /** The sentence of the first occurrence, without guesses. */
  example: Sentence;
}

/** Where a finding occurs. */
export interface Occurrence {
  passage: Passage;
  word?: number;
  morph?: number;
}

type Details = Omit<Finding, keyof Place | 'id' | 'places' | 'example'>;

/** `subject` says what was found, in terms that hold however the corpus changes around it. */
export function finding(
  subject: readonly string[],
  occurrences: readonly Occurrence[],
  details: Details,
): Finding {
  const places = occurrences.map(({ passage, word, morph }) => ({ ...passage.place, word, morph }));
  const id = (crc32.str(subject.join('\0')) >>> 0).toString(16).padStart(8, '0');
  return { id, ...places[0], ...details, places, example: occurrences[0].passage.sentence };
}

export const times = (count: number): string => (count === 1 ? 'once' : `${count} times`);

export const scoreOf = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
