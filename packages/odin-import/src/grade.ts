import type { Sentence } from '@glosskit/igt-format';

/** From worst to best: nothing pairs up; words do (Leipzig rule 1); morphs do too (rule 2). */
export const ALIGNMENTS = ['unaligned', 'word', 'morpheme'] as const;

export type Alignment = (typeof ALIGNMENTS)[number];

export function gradeAlignment({ unalignedGloss, words }: Sentence): Alignment {
  if (unalignedGloss !== undefined) return 'unaligned';
  return words.some((word) => word.gloss !== undefined) ? 'word' : 'morpheme';
}
