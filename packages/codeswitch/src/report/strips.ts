import { Counter } from '../counter.js';
import type { Sentence } from '../model.js';
import { groupBy } from '../stats/index.js';
import type { Languages } from '../stats/languages.js';
import { bar, plot, trackRow } from './plots.js';
import { lookOf } from './style.js';

/** A strip has this many cells, each in the language that most of it has. */
const CELLS = 600;
/** With more speakers than this, a conversation has one strip for them all. */
const MOST_SPEAKERS = 12;

type Extent = readonly [start: number, end: number];

function timeOf({ fields }: Sentence): Extent | undefined {
  const [start, end] = [Number(fields?.start), Number(fields?.end)];
  return start >= 0 && end > start ? [start, end] : undefined;
}

const clock = (milliseconds: number): string => {
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
};

function stripOf(
  sentences: readonly Sentence[],
  extents: ReadonlyMap<Sentence, Extent>,
  length: number,
  scheme: Languages,
): string {
  const cells = Array.from({ length: CELLS }, () => new Counter<string>());
  for (const sentence of sentences) {
    const [start, end] = extents.get(sentence) ?? [0, 0];
    const languages = sentence.tokens.flatMap((token) => scheme.of(token) ?? []);
    const step = ((end - start) / languages.length / length) * CELLS;
    languages.forEach((language, at) => {
      const from = (start / length) * CELLS + at * step;
      for (let cell = Math.floor(from); cell < Math.min(CELLS, from + step - 1e-6); cell++)
        cells[cell].add(language, Math.min(cell + 1, from + step) - Math.max(cell, from));
    });
  }
  const shown = cells.map((cell) => cell.commonest());
  let bars = '';
  for (let from = 0, to = 1; from < CELLS; from = to++) {
    const language = shown[from];
    while (to < CELLS && shown[to] === language) to++;
    if (language !== undefined)
      bars += bar(from / CELLS, to / CELLS, lookOf(scheme.names.indexOf(language)), language);
  }
  return bars;
}

/** The languages along one conversation: by time if it has times, and otherwise by token. */
export function conversationStrips(
  name: string,
  sentences: readonly Sentence[],
  scheme: Languages,
  speakerOf: (sentence: Sentence) => string,
): string {
  const isTimed = sentences.every(timeOf);
  const extents = new Map<Sentence, Extent>();
  let length = 0;
  for (const sentence of sentences) {
    const counted = sentence.tokens.filter((token) => scheme.of(token) !== undefined).length;
    const extent = (isTimed && timeOf(sentence)) || ([length, length + counted] as const);
    extents.set(sentence, extent);
    length = Math.max(length, extent[1]);
  }
  const bySpeaker = groupBy(sentences, speakerOf);
  const lanes = bySpeaker.size > MOST_SPEAKERS ? new Map([['', sentences]]) : bySpeaker;
  const rows = Array.from(lanes, ([speaker, own]) =>
    trackRow(speaker, stripOf(own, extents, length, scheme), ''),
  );
  return plot(name, rows, isTimed ? ['0:00', clock(length)] : ['start', `${length} tokens`]);
}
