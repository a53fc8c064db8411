import { endsQuotation, startsQuotation } from '../manuscript/translation.js';
import { isGuessText } from '../shared/guess-notes.js';
import { marksAmong } from '../shared/read-back.js';
import { takeNumber } from './numbering.js';

export const isBlank = (line: string | undefined): boolean => !line?.trim();
export const indentOf = (line: string): number => line.length - line.trimStart().length;
export const isQuotation = (line = ''): boolean => startsQuotation(line.trim());

/** The guesses that a line such as `[guess: w2#k3f9]` lists, if it has nothing else. */
export function wholeNoteIn(line = ''): string | undefined {
  const note = /^\s*\[guess:\s(.*)\]\s*$/i.exec(line)?.[1];
  return note && isGuessText(note) ? note : undefined;
}

/** The same, also where a person has added words to the line. */
export function noteIn(line = ''): string | undefined {
  if (!/^\s*\[guess:/i.test(line)) return undefined;
  return wholeNoteIn(line) ?? (marksAmong(line) || undefined);
}

/** A row may start and end with apostrophes too, but it is then one word or is set in columns. */
export function isTranslation(line: string): boolean {
  const text = line.trim();
  if (!startsQuotation(text)) return false;
  const isRow = /^\S+$|\S {2,}\S+ {2,}\S/.test(text) && !/^[‘`“]/.test(text);
  return endsQuotation(text) ? !isRow : /^[‘`“"]/.test(text) && !/\S {2}/.test(text);
}

/** Whether a line cannot be the next row of an example. */
export const endsRows = (line = ''): boolean =>
  isBlank(line) || !!noteIn(line) || isTranslation(line) || !!takeNumber(line);
