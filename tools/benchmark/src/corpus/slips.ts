import { seededRandom, shuffleInPlace } from '@glosskit/core';
import type { Place } from '@glosskit/corpus';
import { isPunctuation, type Morph, type Sentence } from '@glosskit/igt-format';

export interface Slip extends Pick<Place, 'sentence' | 'word' | 'morph'> {
  kind: 'swapped' | 'misplaced';
}

const LEAST_OCCURRENCES = 5;

/** The gloss with two neighbouring letters swapped, in each way that changes it. */
function swapsOf(gloss: string): string[] {
  return [...gloss.matchAll(/(\p{L})(?=(\p{L}))/gu)]
    .filter(([, first, second]) => first !== second)
    .map(({ 1: first, 2: second, index }) => {
      const rest = gloss.slice(index + first.length + second.length);
      return gloss.slice(0, index) + second + first + rest;
    });
}

/**
 * Copies a corpus and spoils `count` glosses of common morphs: half get two letters swapped, and half
 * get the gloss of a random token of another morph.
 */
export function withSlips(
  corpus: readonly Sentence[],
  count: number,
  seed: number,
): { sentences: Sentence[]; slips: Slip[] } {
  const random = seededRandom(seed);
  const pick = <T>(items: readonly T[]): T | undefined =>
    items[Math.floor(random() * items.length)];
  const sentences = structuredClone([...corpus]);
  const tokens = sentences
    .flatMap(({ words }, sentence) =>
      words.flatMap(({ morphs }, word) =>
        morphs.map((target, morph) => ({ ...target, target, place: { sentence, word, morph } })),
      ),
    )
    .filter(({ form, gloss }) => form && gloss && !isPunctuation(form));
  const counts = new Map<string, number>();
  for (const { form } of tokens) counts.set(form, (counts.get(form) ?? 0) + 1);
  const othersGloss = ({ form, gloss }: Morph): string | undefined =>
    pick(tokens.filter((other) => other.form !== form && other.gloss !== gloss))?.gloss;

  const slips: Slip[] = [];
  const common = tokens.filter(({ form }) => (counts.get(form) ?? 0) >= LEAST_OCCURRENCES);
  for (const { target, place } of shuffleInPlace(common, random)) {
    if (slips.length === count) break;
    const kind = slips.length % 2 === 0 ? 'swapped' : 'misplaced';
    const gloss = kind === 'swapped' ? pick(swapsOf(target.gloss ?? '')) : othersGloss(target);
    if (gloss === undefined) continue;
    target.gloss = gloss;
    slips.push({ ...place, kind });
  }
  return { sentences, slips };
}
