import { parseSegmentation, type Morph } from '@glosskit/igt-format';
import { lowerCase } from '../corpus/spelling.js';
import { glossOf } from '../corpus/gloss.js';
import { cached } from '../engine/cache.js';
import { getOrCreate } from '../engine/tally.js';
import { LetterModel } from '../corpus/letter-model.js';

/** A word without its punctuation, and its Leipzig gloss. */
export interface GlossedWord {
  core: string;
  gloss: string;
}

/** Stands for a gloss that no letters of the word spell. */
const ZERO_MORPH = '∅';
const ROUNDS = 12;
const LONGEST_PIECE = 30;
const LONGEST_WORD = 80;
const MOST_KNOWN_COUNT = 3;

/** A way for one gloss to cover the letters from `start` up to `end`. */
interface Span {
  start: number;
  end: number;
  /** The word types, counted softly, in which this gloss is spelt so. */
  pair: { count: number };
  prior: number;
  /** This word's own share of that count. */
  share: number;
}

interface Problem {
  core: string;
  glosses: Morph[];
  /** For each gloss. */
  spans: Span[][];
  totals: { count: number }[];
}

/** Where a word may be cut: between letters, and not at all if it is too long to be a word. */
function cutsIn(word: string): number[] {
  const letters = word.length > LONGEST_WORD ? [] : [...word.matchAll(/\P{M}/gu)];
  return [...new Set([0, ...letters.map(({ index }) => index), word.length])];
}

/** Affixes are short and may be silent; stems are neither. */
function lengthPrior(length: number, isLexical: boolean): number {
  if (isLexical) return [1e-6, 0.1][length] ?? 1;
  return length === 0 ? 1e-3 : 0.5 ** length;
}

/** Sets each span's share to its posterior probability, and returns the likeliest path's ends. */
function reweigh({ core, spans, totals }: Problem): number[] {
  const size = core.length + 1;
  const table = (): Float64Array[] =>
    spans.map(() => new Float64Array(size)).concat(new Float64Array(size));
  const [forward, backward, best, cameFrom] = [table(), table(), table(), table()];
  // A word's own counts are left out, or every word would confirm its first guess.
  const weights = spans.map((list, k) =>
    list.map(
      ({ pair, prior, share }) => (Math.max(0, pair.count - share) + prior) / totals[k].count,
    ),
  );
  forward[0][0] = best[0][0] = backward[spans.length][core.length] = 1;
  spans.forEach((list, k) =>
    list.forEach(({ start, end }, i) => {
      forward[k + 1][end] += forward[k][start] * weights[k][i];
      if (best[k][start] * weights[k][i] < best[k + 1][end]) return;
      best[k + 1][end] = best[k][start] * weights[k][i];
      cameFrom[k + 1][end] = start;
    }),
  );
  const total = forward[spans.length][core.length] || Infinity;
  const ends = [core.length];
  for (let k = spans.length - 1; k >= 0; k--) {
    spans[k].forEach((span, i) => {
      const onward = weights[k][i] * backward[k + 1][span.end];
      const share = (forward[k][span.start] * onward) / total;
      backward[k][span.start] += onward;
      span.pair.count += share - span.share;
      span.share = share;
    });
    if (k > 0) ends.unshift(cameFrom[k + 1][ends[0]]);
  }
  return ends;
}

/**
 * Splits words so that each gloss gets the letters that it tends to have in other words.
 * `knownCount` tells how often a morph has a gloss in whatever is segmented already.
 */
export function* induceMorphs(
  words: readonly GlossedWord[],
  knownCount: (morph: string, gloss: string) => number,
): Generator<number, Morph[][]> {
  const letters = new LetterModel();
  for (const key of new Set(words.map(({ core }) => lowerCase(core)))) letters.add(key, 1);
  const isLexicalGloss = cached((gloss) => glossOf(gloss).isLexical);
  const pairs = new Map<string, { count: number }>();
  const totals = new Map<string, { count: number }>();
  const problems = new Map<string, Problem>();

  const spansFor = (key: string, gloss: string, index: number, count: number): Span[] => {
    const logLetters = letters.spansOf(key);
    const isLexical = isLexicalGloss(gloss);
    const spans: Span[] = [];
    const cuts = cutsIn(key);
    const [isFirst, isLast] = [index === 0, index === count - 1];
    for (const start of isFirst ? [0] : cuts) {
      for (const end of isLast ? [key.length] : cuts.filter((cut) => cut >= start)) {
        if (end - start > LONGEST_PIECE && !isFirst && !isLast) break;
        const piece = key.slice(start, end);
        const pair = getOrCreate(pairs, `${gloss}\t${piece}`, () => ({
          count: Math.min(MOST_KNOWN_COUNT, knownCount(piece, gloss)),
        }));
        const spelling = piece === '' ? 1 : Math.exp(logLetters(start, end));
        spans.push({
          start,
          end,
          pair,
          prior: lengthPrior(piece.length, isLexical) * spelling,
          share: 0,
        });
      }
    }
    return spans;
  };

  const chosen = words.map(({ core, gloss }) =>
    getOrCreate(problems, `${lowerCase(core)}\t${gloss}`, () => {
      const glosses = parseSegmentation(gloss);
      const key = lowerCase(core);
      return {
        core: key,
        glosses,
        spans: glosses.map(({ form }, k) => spansFor(key, form, k, glosses.length)),
        totals: glosses.map(({ form }) => {
          const total = getOrCreate(totals, form, () => ({ count: 0 }));
          total.count++;
          return total;
        }),
      };
    }),
  );

  const ends = new Map<Problem, number[]>();
  for (let round = 0; round < ROUNDS; round++) {
    for (const problem of problems.values()) ends.set(problem, reweigh(problem));
    yield (round + 1) / ROUNDS;
  }
  return chosen.map((problem, i) => {
    const cuts = [0, ...(ends.get(problem) ?? [])];
    const written = words[i].core.length === problem.core.length ? words[i].core : problem.core;
    return problem.glosses.map(({ form: gloss, boundary }, k) => {
      const piece = written.slice(cuts[k], cuts[k + 1]);
      const form = piece.replace(/(?<=.)[-=]$|^[-=](?=.)/g, '') || (gloss === '' ? '' : ZERO_MORPH);
      return { form, boundary: boundary === '<>' ? '-' : boundary, gloss };
    });
  });
}
