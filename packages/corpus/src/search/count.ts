import { formatGloss, GAP, matchKey } from '@glosskit/igt-format';
import { Tally } from '../tally.js';
import { bareForm } from '../texts.js';
import type { Hit, Match } from './search.js';

export interface HitCounts {
  matches: number;
  sentences: number;
  /** The matches in each file. */
  files: { file: string; count: number }[];
  /** The words or morphs that matched, with their glosses, the commonest first. */
  forms: { form: string; gloss?: string; count: number }[];
}

function formAndGloss({ example }: Hit, match: Match): [string, string] {
  const word = example.words[match.word];
  if (match.morph === undefined) return [bareForm(word.form), formatGloss(word)];
  const { form, gloss = GAP } = word.morphs[match.morph];
  return [form, gloss];
}

/** Counts hits. A sentence in which no one word matched counts as one match. */
export function countHits(hits: readonly Hit[]): HitCounts {
  const [files, forms] = [new Tally(), new Tally()];
  let matches = 0;
  for (const hit of hits) {
    const count = hit.matches.length || 1;
    matches += count;
    files.add(hit.file, count);
    for (const match of hit.matches) forms.add(matchKey(formAndGloss(hit, match).join('\0')));
  }
  return {
    matches,
    sentences: hits.length,
    files: [...files].map(([file, count]) => ({ file, count })),
    forms: forms.ranked().map(([key, count]) => {
      const [form, gloss] = key.split('\0');
      return gloss === GAP ? { form, count } : { form, gloss, count };
    }),
  };
}
