import { formatGloss, formatSegmentation } from '@glosskit/igt-format';
import type { Analysis, Morph, Word } from '@glosskit/igt-format';

interface Scored {
  confidence: number;
}

/** `first`, then the others from `wider`. They stay in order, and add up to no more than 1. */
function extended<T extends Scored>(
  first: readonly T[],
  wider: readonly T[],
  keyOf: (item: T) => string,
  count: number,
): T[] {
  const listed = [...first];
  const keys = new Set(first.map(keyOf));
  let left = first.reduce((rest, { confidence }) => rest - confidence, 1);
  for (const item of wider) {
    if (listed.length >= count) break;
    if (keys.has(keyOf(item))) continue;
    const most = Math.min(
      listed.at(-1)?.confidence ?? 1,
      Math.max(0, Math.floor(left * 1e4) / 1e4),
    );
    const confidence = Math.min(item.confidence, most);
    listed.push({ ...item, confidence });
    left -= confidence;
  }
  return listed;
}

const analysisKey = (analysis: Analysis): string =>
  `${formatSegmentation(analysis.morphs)}\t${formatGloss(analysis)}`;

/**
 * Lengthens a word's lists from a wider search. The guess and its confidence stay, so they do not
 * depend on how many alternatives are asked for.
 */
export function withMoreAlternatives(word: Word, wider: Word, count: number): Word {
  if (!word.alternatives || word === wider) return word;
  const morphs = word.morphs.map((morph, i): Morph => {
    const other = wider.morphs.at(i);
    if (!morph.alternatives || other?.form !== morph.form) return morph;
    const more = other.alternatives ?? [];
    return { ...morph, alternatives: extended(morph.alternatives, more, (a) => a.gloss, count) };
  });
  const alternatives = extended(word.alternatives, wider.alternatives ?? [], analysisKey, count);
  return { ...word, morphs, alternatives };
}
