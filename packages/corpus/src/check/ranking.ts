import { Tally } from '../tally.js';
import type { Place } from '../texts.js';
import type { Finding, FindingKind } from './finding.js';

export interface RankingOptions {
  /** The ids of findings to leave out. */
  dismissed?: Iterable<string>;
  /** Findings that score less are left out. Default 0.1. */
  minScore?: number;
}

const keyOf = ({ file, sentence, word, morph }: Place): string =>
  [file, sentence, word, morph].join('\0');

const likeliestFirst = (a: Finding, b: Finding): number => b.score - a.score;

/** Keeps the first finding about each place, with the highest score that any of them has. */
function distinct(findings: readonly Finding[]): Finding[] {
  const explained = new Map<string, Finding>();
  return findings.filter((found) => {
    const keys = found.places.map((place) => `${found.replaces}\0${keyOf(place)}`);
    const earlier = keys.every((key) => explained.has(key)) && explained.get(keys[0]);
    if (earlier) {
      earlier.score = Math.max(earlier.score, found.score);
      if (found.kind === 'dictionary') earlier.reason += ` ${found.reason}`;
    } else for (const key of keys) explained.set(key, found);
    return !earlier;
  });
}

const HABITUAL: readonly FindingKind[] = ['variant-gloss', 'segmentation', 'misaligned'];
/** A finding moves down the list, but not off it. */
const LEAST_DISCOUNTED = 0.15;

/** The characters by which a finding's suggestion differs, in no order. */
function habitOf(finding: Finding): string {
  const { kind, replaces = 'gloss', suggestion } = finding;
  if (suggestion === undefined) return kind;
  const balance = new Tally();
  for (const sign of (finding[replaces] ?? '').toLowerCase()) balance.add(sign);
  for (const sign of suggestion.toLowerCase()) balance.add(sign, -1);
  const differing = [...balance].filter(([, count]) => count !== 0).map(([sign]) => sign);
  return kind + differing.sort().join('');
}

/**
 * One habit, such as a period after some glosses, can affect many morphs. Each further finding of a
 * habit has its odds divided by its number, so that they do not crowd out everything else.
 */
function discountHabits(findings: readonly Finding[]): void {
  const seen = new Tally();
  for (const found of findings.toSorted(likeliestFirst)) {
    if (!HABITUAL.includes(found.kind)) continue;
    const habit = habitOf(found);
    seen.add(habit);
    const { score } = found;
    const discounted = score / (score + (1 - score) * seen.count(habit));
    found.score = Math.max(discounted, Math.min(score, LEAST_DISCOUNTED));
  }
}

export function ranked(findings: readonly Finding[], options: RankingOptions): Finding[] {
  const { minScore = 0.1 } = options;
  const dismissed = new Set(options.dismissed);
  const kept = distinct(findings);
  discountHabits(kept);
  return kept
    .filter(({ id, score }) => score >= minScore && !dismissed.has(id))
    .sort(likeliestFirst);
}
