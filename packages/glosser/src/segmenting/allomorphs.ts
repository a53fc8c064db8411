import { sharedPrefixLength, sharedSuffixLength } from '../corpus/spelling.js';
import { sortDown } from '../engine/sort.js';
import { Tally } from '../engine/tally.js';
import type { TallyTable } from '../storage/tally-table.js';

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
const MOST_RECOMBINED = 16;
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
    if (at + from.length >= morph.length || results.length === 3) break;
    results.push(morph.slice(0, at) + to + morph.slice(at + from.length));
  }
  return results;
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
  const changed: { piece: string; rule: Alternation; weight: number }[] = [];
  const change = (base: string, weight: number, rule: Alternation): void => {
    if (weight * rule.probability < LEAST_PROBABILITY) return;
    for (const piece of applied(base, rule))
      changed.push({ piece, rule, weight: weight * rule.probability });
  };
  for (const rule of rules) change(morph, 1, rule);
  for (const { piece, rule: first, weight } of changed.slice()) {
    if (first.place === 'end') continue;
    for (const rule of rules) if (rule.place === 'end') change(piece, weight, rule);
  }
  const best = sortDown(changed, ({ weight }) => weight).slice(0, MOST_PREDICTED);
  const pieces = new Map<string, number>();
  for (const { piece, weight } of best.reverse()) pieces.set(piece, weight);
  return pieces.set(morph, 1);
}

/**
 * The spellings that join changes which a morph has shown apart: `tan`, given `dan`, `den` and `ten`.
 * Only pieces of the morph's own length are compared, letter by letter.
 */
export function recombinations(morph: string, attested: readonly string[]): string[] {
  const pieces = attested.filter((piece) => piece.length === morph.length && piece !== morph);
  if (pieces.length < 2 || pieces.length > MOST_RECOMBINED) return [];
  pieces.push(morph);
  let joined = [''];
  for (let at = 0; at < morph.length; at++) {
    const letters = [...new Set(pieces.map((piece) => piece[at]))];
    if (joined.length * letters.length > MOST_RECOMBINED) return [];
    joined = joined.flatMap((start) => letters.map((letter) => start + letter));
  }
  // A piece is not its own evidence, or one that is held out would still be expected.
  const isShown = (one: string): boolean =>
    one
      .split('')
      .every((letter, at) => pieces.some((other) => other !== one && other[at] === letter));
  return joined.filter((one) => one !== morph && isShown(one));
}
