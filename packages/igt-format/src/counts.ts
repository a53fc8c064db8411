import type { Sentence } from './model.js';

export interface Counts {
  sentences: number;
  words: number;
  morphs: number;
  glossedMorphs: number;
}

export function countCorpus(sentences: readonly Sentence[]): Counts {
  const words = sentences.flatMap((sentence) => sentence.words);
  const morphs = words.flatMap((word) => word.morphs);
  return {
    sentences: sentences.length,
    words: words.length,
    morphs: morphs.length,
    glossedMorphs: morphs.filter((morph) => morph.gloss !== undefined).length,
  };
}
