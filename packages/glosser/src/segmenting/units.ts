import type { Boundary, Morph } from '@glosskit/igt-format';
import { STEM_CLASS } from '../corpus/gloss.js';
import { hashText, mix } from '../engine/hash.js';

/** A morph in one role: a stem, or an affix with a given gloss. */
export interface Unit {
  key: string;
  morphId: number;
  classId: number;
  id: number;
}

/** A unit as it appears in one word. */
export interface Part {
  unit: Unit;
  piece: string;
  /** Missing where the search leaves it to the corpus's habit. */
  boundary?: Boundary;
  infix?: Morph['infix'];
  /** The search took it for a reduplicant of the stem beside it. */
  isCopy?: boolean;
}

export interface Parse {
  parts: Part[];
  /** The same for parses with the same morphs. */
  segmentationId: number;
}

export function unitOf(key: string, classId: number): Unit {
  const morphId = hashText(key);
  return { key, morphId, classId, id: mix(morphId, classId) };
}

/** What comes before and after every word. */
export function edgeUnit(): Unit {
  return { key: '', morphId: 0, classId: 0, id: 0 };
}

export function isStem({ classId }: Unit): boolean {
  return classId === STEM_CLASS;
}

export function segmentationIdOf(parts: readonly Part[]): number {
  return parts.reduce((id, { unit }) => mix(id, unit.morphId), 0);
}
