import type { Text } from '@glosskit/corpus';
import { parseTiers, type Sentence } from '@glosskit/igt-format';

export function sentence(segmentation: string, gloss: string, translation?: string): Sentence {
  return parseTiers({ text: segmentation.replace(/[-=]/g, ''), segmentation, gloss, translation });
}

export function repeated(count: number, ...tiers: Parameters<typeof sentence>): Sentence[] {
  return Array.from({ length: count }, () => sentence(...tiers));
}

export function corpus(...sentences: (Sentence | Sentence[])[]): Text[] {
  return [{ name: 'a.txt', sentences: sentences.flat().map((s, i) => ({ ...s, line: i + 1 })) }];
}

/** The sentence with all its glosses marked as a model's. */
export function guessed(given: Sentence): Sentence {
  const copy = structuredClone(given);
  for (const word of copy.words) for (const morph of word.morphs) morph.origin = 'model';
  return copy;
}
