import { fold, sharedPrefixLength, sharedSuffixLength } from '../corpus/spelling.js';
import { Tally } from '../engine/tally.js';
import type { TallyTable } from '../storage/tally-table.js';

const SUBSTITUTION = 1.2;
const DIACRITIC_SUBSTITUTION = 0.3;

/**
 * Divides a word among its underlying morphs by edit distance: `esnazał` for `esyu-bi-ł` gives
 * `es`, `naza` and `ł`. Letters between two morphs go to the shorter, which is likelier the affix.
 */
export function surfacePieces(surface: string, morphs: readonly string[]): string[] {
  const underlying = morphs.join('');
  if (underlying === surface) return [...morphs];
  const owners = morphs.flatMap((morph, index) => Array<number>(morph.length).fill(index));
  const [from, to] = [underlying, surface].map((text) =>
    text.split('').map((letter) => (letter < '\x80' ? letter : fold(letter))),
  );
  const swap = (i: number, j: number): number =>
    underlying[i] === surface[j] ? 0 : from[i] === to[j] ? DIACRITIC_SUBSTITUTION : SUBSTITUTION;

  const width = surface.length + 1;
  const costs = new Float64Array((underlying.length + 1) * width);
  for (let i = 0; i <= underlying.length; i++) {
    for (let j = 0; j < width; j++) {
      const at = i * width + j;
      costs[at] =
        i === 0 || j === 0
          ? i + j
          : Math.min(
              costs[at - width - 1] + swap(i - 1, j - 1),
              costs[at - width] + 1,
              costs[at - 1] + 1,
            );
    }
  }

  const pieces = morphs.map(() => '');
  for (let i = underlying.length, j = surface.length; j > 0;) {
    const at = i * width + j;
    if (i > 0 && costs[at] === costs[at - width - 1] + swap(i - 1, j - 1)) {
      const owner = owners[--i];
      pieces[owner] = surface[--j] + pieces[owner];
    } else if (i > 0 && costs[at] === costs[at - width] + 1) {
      i--;
    } else {
      const before = owners[Math.max(0, i - 1)] ?? 0;
      const after = owners[i] ?? before;
      const isShorter = morphs[after].length <= morphs[before].length;
      const owner = isShorter && !/^\p{M}/u.test(surface[j - 1]) ? after : before;
      pieces[owner] = surface[--j] + pieces[owner];
    }
  }
  return pieces;
}

/** A change from a morph's underlying spelling, such as dropping a final vowel. */
export interface Alternation {
  place: 'start' | 'inside' | 'end';
  from: string;
  to: string;
  probability: number;
}

const LONGEST_CHANGE = 3;
const MOST_ALTERNATIONS = 80;
const MOST_PREDICTED = 12;
const LEAST_PROBABILITY = 0.004;

function changesBetween(morph: string, piece: string): string[] {
  const start = sharedPrefixLength(morph, piece);
  const end = sharedSuffixLength(morph.slice(start), piece.slice(start));
  if (start + end < 1) return [];
  const place = end === 0 ? 'end' : start === 0 ? 'start' : 'inside';
  const isInsertion = start + end === morph.length && start > 0;
  const cut = isInsertion ? start - 1 : start;
  const [from, to] = [morph, piece].map((text) => text.slice(cut, text.length - end));
  return from.length > LONGEST_CHANGE || to.length > LONGEST_CHANGE
    ? []
    : [`${place}\t${from}\t${to}`];
}

function applied(morph: string, { place, from, to }: Omit<Alternation, 'probability'>): string[] {
  if (morph.length <= from.length) return [];
  if (place === 'start') return morph.startsWith(from) ? [to + morph.slice(from.length)] : [];
  if (place === 'end') return morph.endsWith(from) ? [morph.slice(0, -from.length) + to] : [];
  const results: string[] = [];
  for (let at = morph.indexOf(from, 1); at > 0; at = morph.indexOf(from, at + 1)) {
    if (at + from.length < morph.length) {
      results.push(morph.slice(0, at) + to + morph.slice(at + from.length));
    }
  }
  return results.slice(0, 3);
}

/** Finds the changes that several morphs share, given each morph's surface pieces. */
export function learnAlternations(pieces: TallyTable<string>): Alternation[] {
  const morphs = pieces.keys().sort();
  const changes = new Tally<'all', string>();
  for (const morph of morphs) {
    for (const [piece] of pieces.ranked(morph)) {
      if (piece === morph) continue;
      for (const change of changesBetween(morph, piece)) changes.add('all', change);
    }
  }
  return changes
    .ranked('all')
    .filter(([, count]) => count >= 2)
    .slice(0, MOST_ALTERNATIONS)
    .map(([change, count]) => {
      const [place, from, to] = change.split('\t') as [Alternation['place'], string, string];
      const rule = { place, from, to };
      const chances = morphs.filter(
        (morph) => morph.includes(from) && applied(morph, rule).length > 0,
      ).length;
      return { ...rule, probability: Math.min(0.5, (count - 1) / (chances + 3)) };
    });
}

/** The spellings that alternations predict for a morph, with their probabilities. */
export function predictPieces(morph: string, rules: readonly Alternation[]): Map<string, number> {
  const changed = (base: string, weight: number, among: readonly Alternation[]) =>
    among
      .filter(
        ({ probability, from }) => weight * probability >= LEAST_PROBABILITY && base.includes(from),
      )
      .flatMap((rule) =>
        applied(base, rule).map((piece) => ({ piece, rule, weight: weight * rule.probability })),
      );
  const once = changed(morph, 1, rules);
  const atEnd = rules.filter(({ place }) => place === 'end');
  const twice = once.flatMap(({ piece, rule, weight }) =>
    rule.place === 'end' ? [] : changed(piece, weight, atEnd),
  );
  const best = [...once, ...twice].sort((a, b) => b.weight - a.weight).slice(0, MOST_PREDICTED);
  return new Map([
    ...best.reverse().map(({ piece, weight }) => [piece, weight] as const),
    [morph, 1],
  ]);
}
