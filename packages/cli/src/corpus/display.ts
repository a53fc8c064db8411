import { styleText } from 'node:util';
import type { Brackets, Place } from '@glosskit/corpus';
import type { Sentence } from '@glosskit/igt-format';
import { alignSentence } from '@glosskit/igt-format/text';

export const BRACKETS: Brackets = ['⟦', '⟧'];

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;

export const placeOf = ({ file, line }: Place): string => (line ? `${file}:${line}` : file);

/** Users' text must not bring control codes to the terminal. */
export const harmless = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');

/** A heading, a sentence in columns and any notes, with the marked parts in colour where that shows. */
export function block(heading: string, marked: Sentence, notes: readonly string[] = []): string {
  const { isTTY, columns } = process.stdout;
  const body =
    alignSentence(marked, (columns || 100) - 2) + notes.map((note) => `${note}\n`).join('');
  const [title, rest] = [heading, body.replace(/^(?=.)/gm, '  ')].map(harmless);
  if (!isTTY || !process.stdout.hasColors()) return `${title}\n${rest}`;
  const coloured = rest.replace(/⟦[^⟦⟧]*⟧/g, (match) => styleText(['bold', 'red'], match));
  return `${styleText('bold', title)}\n${coloured}`;
}
