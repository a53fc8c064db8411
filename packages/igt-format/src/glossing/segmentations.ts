import * as v from 'valibot';
import { isPunctuation, matchKey } from '../labels.js';
import { formatSegmentation, parseSegmentation } from '../leipzig.js';
import { assertWithinLimits } from '../limits.js';
import type { Sentence, Word } from '../model.js';
import { copyOf } from './copy.js';

/** The exported models gloss morphs. This is how they get some from text that has none. */
export const SegmentationsSchema = v.object({
  /** Each training word, its usual segmentation, and the probability that it is right. */
  known: v.array(v.tuple([v.string(), v.string(), v.number()])),
  /** The probability that a new word is a single morph. */
  simple: v.number(),
});
export type Segmentations = v.InferOutput<typeof SegmentationsSchema>;

/** Apostrophes and `:` can be letters. */
const bare = (form: string): string =>
  form.replace(/^[.,;!?¡¿"“”«»()[\]…]+|[.,;!?"“”«»()[\]…]+$/g, '') || form;

const keyOf = (word: Word): string => matchKey(bare(word.form)).toLowerCase();

export function learnSegmentations(sentences: readonly Sentence[]): Segmentations {
  const seen = new Map<string, Map<string, number>>();
  for (const word of sentences.flatMap(({ words }) => words)) {
    if (word.morphs.length === 0) continue;
    const counts = seen.get(keyOf(word)) ?? new Map<string, number>();
    const segmentation = formatSegmentation(word.morphs);
    seen.set(keyOf(word), counts.set(segmentation, (counts.get(segmentation) ?? 0) + 1));
  }
  let rare = 0;
  let rareAndSimple = 0;
  const known = Array.from(seen, ([key, counts]): [string, string, number] => {
    const [usual, count] = [...counts].reduce((best, next) => (next[1] > best[1] ? next : best));
    const total = [...counts.values()].reduce((sum, each) => sum + each);
    if (total === 1) rare++;
    if (total === 1 && parseSegmentation(usual).length === 1) rareAndSimple++;
    return [key, usual, Number((count / (total + 0.1)).toFixed(3))];
  });
  return { known, simple: (rareAndSimple + 1) / (rare + 2) };
}

/**
 * Returns a function that copies a sentence, and gives each unsegmented word the segmentation that it
 * had in training, or else a single morph.
 */
export function segmenter({ known, simple }: Segmentations): (sentence: Sentence) => Sentence {
  const entries = new Map(known.map(([key, ...entry]) => [key, entry]));
  return (given) => {
    assertWithinLimits(given);
    const sentence = copyOf(given);
    if (sentence.unalignedGloss !== undefined) return sentence;
    const isRaw = sentence.words.every((word) => word.morphs.length === 0);
    const words = sentence.words.map((word): Word => {
      if (word.morphs.length > 0 || word.gloss !== undefined) return word;
      const entry = entries.get(keyOf(word));
      if (isPunctuation(word.form) && !(isRaw && entry)) return word;
      const morphs = parseSegmentation(entry?.[0] ?? bare(word.form));
      return { ...word, morphs, origin: 'model', confidence: entry?.[1] ?? simple };
    });
    return { ...sentence, words };
  };
}
