import type { SpecialTokens } from '@glosskit/onnx';

/** A word or morph: something that gets one label. */
export interface Unit {
  ids: readonly number[];
  role: number;
}

/** One input sequence. It labels the units whose tokens run from `starts[i]` up to `ends[i]`. */
export interface Window {
  ids: number[];
  roles: number[];
  starts: number[];
  ends: number[];
}

export interface Layout {
  special: SpecialTokens;
  maxTokens: number;
}

export const MIN_TOKENS = 16;
const MOST_UNIT_TOKENS = 32;

/** A very long word is known by its two ends. */
function shortened(unit: Unit, limit: number): Unit {
  if (unit.ids.length <= limit) return unit;
  const tail = limit >> 1;
  return { ...unit, ids: [...unit.ids.slice(0, limit - tail), ...unit.ids.slice(-tail)] };
}

/** Walks from `from` in the direction of `step`, and returns how many units fit in `room`. */
function fitting(units: readonly Unit[], from: number, step: 1 | -1, room: number): number {
  let count = 0;
  while ((room -= units[from + count * step]?.ids.length ?? Infinity) >= 0) count++;
  return count;
}

/** The part of a translation that lies at the same relative place as a window. */
function excerpt(translation: readonly number[], place: number, room: number): readonly number[] {
  const start = Math.round(place * translation.length - room / 2);
  const clamped = Math.max(0, Math.min(start, translation.length - room));
  return translation.slice(clamped, clamped + room);
}

/**
 * Lays a sentence out as one or more windows which together label each unit once, in order. A
 * window of a long sentence also holds some of the units on either side, as context.
 */
export function toWindows(
  sentence: readonly Unit[],
  { special, maxTokens }: Layout,
  translation: readonly number[] = [],
): Window[] {
  const { before, after } = special;
  const space = maxTokens - before.length - after.length * (translation.length > 0 ? 2 : 1);
  const units = sentence.map((unit) => shortened(unit, Math.min(MOST_UNIT_TOKENS, space >> 2)));
  const total = units.reduce((sum, unit) => sum + unit.ids.length, 0);
  const translationRoom = Math.min(translation.length, Math.max(space >> 1, space - total));
  const room = space - translationRoom;
  const margin = total <= room ? 0 : room >> 3;

  const windows: Window[] = [];
  for (let first = 0; first < units.length;) {
    const end = first + fitting(units, first, 1, room - 2 * margin);
    const window: Window = { ids: [], roles: [], starts: [], ends: [] };
    const append = (ids: readonly number[], role = 0): void => {
      window.ids.push(...ids);
      window.roles.push(...ids.map(() => role));
    };
    append(before);
    const contextEnd = end + fitting(units, end, 1, margin);
    for (let i = first - fitting(units, first - 1, -1, margin); i < contextEnd; i++) {
      const start = window.ids.length;
      append(units[i].ids, units[i].role);
      if (i < first || i >= end) continue;
      window.starts.push(start);
      window.ends.push(window.ids.length);
    }
    append(after);
    if (translation.length > 0) {
      append([
        ...excerpt(translation, (first + end) / 2 / units.length, translationRoom),
        ...after,
      ]);
    }
    windows.push(window);
    first = end;
  }
  return windows;
}
