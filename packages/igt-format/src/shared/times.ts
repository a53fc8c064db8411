import type { Sentence } from '../model.js';

/** Milliseconds, from `83.5`, `83,5` or `00:01:23.500`. `unit` is what a whole number counts. */
function parseTime(text: string, unit: number): number | undefined {
  const plain = text.trim().replace(',', '.');
  if (/^\d+$/.test(plain)) return Number(plain) * unit;
  if (!/^(\d+:){0,2}\d+(\.\d+)?$/.test(plain)) return undefined;
  return Math.round(1000 * plain.split(':').reduce((sum, part) => 60 * sum + Number(part), 0));
}

/** Whole numbers are milliseconds, unless the sentence would then be over too soon to be said. */
export function parseSpan(from: string, to: string): Sentence['time'] {
  const isMilliseconds = /^\s*\d+\s+\d+\s*$/.test(`${from} ${to}`) && +to - +from >= 100;
  const [start, end] = [from, to].map((text) => parseTime(text, isMilliseconds ? 1 : 1000));
  return start === undefined || end === undefined ? undefined : { start, end };
}

/** In seconds, as ELAN writes them for Toolbox. */
export const formatTime = (milliseconds: number): string => (milliseconds / 1000).toFixed(3);
