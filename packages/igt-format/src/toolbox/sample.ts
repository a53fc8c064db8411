// What a file's markers look like, before anything is known of their roles.
import { GlosskitError } from '@glosskit/core';
import type { Field } from '../sfm/index.js';
import { profileOf, sampleOf, type LinesUp, type TierSample } from '../shared/evidence/index.js';
import { Row } from './columns.js';

const MOST_MARKERS = 500;

export interface MarkerUse {
  /** As the file first spells it. */
  name: string;
  count: number;
  filled: number;
}

/** In order of appearance, without the header's. */
export function markersIn(fields: readonly Field[]): Map<string, MarkerUse> {
  const uses = new Map<string, MarkerUse>();
  for (const { marker, name, value } of fields) {
    if (marker.startsWith('_')) continue;
    const use = uses.get(marker) ?? { name, count: 0, filled: 0 };
    uses.set(marker, use);
    use.count++;
    if (value.trim() !== '') use.filled++;
  }
  if (uses.size <= MOST_MARKERS) return uses;
  const message = `The file has ${uses.size} different markers; the limit is ${MOST_MARKERS}.`;
  throw new GlosskitError({ code: 'too-large', message, remedy: 'Export only the texts.' });
}

/** The first marker that is common: that of a record, or of a bundle's first line. */
export function openerOf(uses: ReadonlyMap<string, MarkerUse>): string | undefined {
  const most = Math.max(...Array.from(uses.values(), ({ count }) => count));
  return [...uses].find(([, { count }]) => count * 5 >= most && (count > 1 || most === 1))?.[0];
}

/** Runs of fields in which no marker repeats. The lines of a bundle fall in one. */
function* passagesOf(fields: readonly Field[], opener?: string): Generator<Map<string, string>> {
  let passage = new Map<string, string>();
  for (const { marker, value } of fields) {
    if (marker === opener || passage.has(marker)) {
      yield passage;
      passage = new Map();
    }
    passage.set(marker, value);
  }
  yield passage;
}

export function sampleMarkers(
  fields: readonly Field[],
  uses: ReadonlyMap<string, MarkerUse>,
): { tiers: TierSample[]; linesUp: LinesUp } {
  const passages = sampleOf(passagesOf(fields, openerOf(uses)), (passage) =>
    [...passage.keys()].filter((marker) => uses.has(marker) && passage.get(marker)?.trim()),
  );
  const blank = new Row('');
  const rows = new Map<string, Row[]>();
  const tiers = Array.from(uses, ([marker, { name }]): TierSample => {
    const own = passages.map((passage) =>
      passage.has(marker) ? new Row(passage.get(marker) ?? '') : blank,
    );
    rows.set(name, own);
    return { name, cells: own.map(({ tokens }) => tokens) };
  });
  const linesUp: LinesUp = (upper, lower) => {
    const below = rows.get(lower.name) ?? [];
    const count = { tried: 0, inColumns: 0, upper: 0, lower: 0 };
    rows.get(upper.name)?.forEach((row, i) => {
      if (row.tokens.length < 2 || below[i].tokens.length === 0) return;
      count.tried++;
      count.upper += row.tokens.length;
      count.lower += below[i].tokens.length;
      const isSpread = (cells: number[][]): boolean =>
        cells.filter((cell) => cell.length > 0).length >= Math.max(2, cells.length / 2);
      if (row.cuts(below[i]).some(isSpread)) count.inColumns++;
    });
    // Morphs stand in the columns of their words too, but there are more of them.
    return (count.inColumns * 2 > count.tried && count.lower <= 1.3 * count.upper) || undefined;
  };
  return { tiers, linesUp };
}

/** Why the file seems to be a dictionary, if it does. */
export function dictionaryEvidence(
  fields: readonly Field[],
  uses: ReadonlyMap<string, MarkerUse>,
  tiers: readonly TierSample[],
): string | undefined {
  const opener = openerOf(uses) ?? '';
  const headword = [opener, ...uses.keys()]
    .slice(0, 2)
    .find((marker) => /^(lx|lex|lexeme|hw)$/.test(marker));
  if (headword) return `its records start with \\${headword}`;
  if (['tx', 't', 'ref', 'mb'].some((marker) => uses.has(marker))) return undefined;
  const type =
    fields.at(0)?.marker === '_sh' ? fields[0].value.trim().split(/\s+/).slice(2).join(' ') : '';
  if (/mdf|lex|dic/i.test(type)) return `its type is "${type}"`;
  const profiles = tiers.map(({ cells }) => profileOf(cells));
  const first = profiles.at([...uses.keys()].indexOf(opener));
  const isWordList =
    first !== undefined &&
    first.length < 2 &&
    first.numbers + first.labels < 0.2 &&
    first.types * 2 > first.filled &&
    profiles.some(
      ({ categories, length, filled }) =>
        categories > 0.5 && length < 1.3 && filled * 2 > first.filled,
    );
  return isWordList ? `each record is one word, \\${opener}, with its part of speech` : undefined;
}
