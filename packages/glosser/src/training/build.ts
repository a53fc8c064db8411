import type { WordLists } from '../languages/english-words.js';
import { weightSections } from '../scorers.js';
import { Store } from '../storage/store.js';
import { textSection, type ModelTexts } from '../texts.js';
import { countCorpus } from './count.js';
import type { Steps } from './steps.js';
import { trainGlossing, trainSegmenting } from './weights.js';

export const DEFAULT_SEED = 1;

interface BuildOptions {
  seed?: number;
  keepTexts?: boolean;
  englishWords?: WordLists;
}

/** Counts a corpus, trains on it, and returns all that a model file will hold. */
export function* buildStore(
  { sentences, dictionary }: Omit<ModelTexts, 'taught'>,
  { seed = DEFAULT_SEED, keepTexts = false, englishWords }: BuildOptions,
): Steps<Store> {
  const corpus = yield* countCorpus(sentences, dictionary, englishWords);
  return Store.open(
    new Map([
      ...corpus.model.store.sections(),
      // The smaller task goes first: memory that a task has used is slow to be given back.
      ...weightSections('segmenting', yield* trainSegmenting(corpus, seed)),
      ...weightSections('glossing', yield* trainGlossing(corpus, seed)),
      ...(keepTexts ? [textSection({ sentences, dictionary })] : []),
    ]),
  );
}
