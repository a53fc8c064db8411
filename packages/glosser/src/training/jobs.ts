// Chooses what is trained on, and divides it into jobs.
import type { Passage } from '../corpus/passage.js';
import { mix } from '../engine/hash.js';
import { WELL_KNOWN } from '../glossing/recurrence.js';
import type { CorpusModel } from '../model.js';
import type { Task } from '../scorers.js';
import type { CountedCorpus } from './count.js';

/** Sentences that are held out together. */
export interface Block<Item = Passage> {
  passages: Item[];
  /** Whether its rare morphs are guessed at, or its unfamiliar words parsed. */
  isThorough: boolean;
  /** Whether it is shown with its translations, and whether without. */
  isTranslated: boolean;
  isUntranslated: boolean;
}

export interface Job<Item = Passage> {
  task: Task;
  blocks: Block<Item>[];
  /** For the sampling of wrong candidates. */
  sure: number;
  seed: number;
}

const FEWEST_BLOCKS = 100;
/** A few hundredths of a second's work. */
const BLOCKS_IN_JOB = 8;
/** New texts often lack a translation, so some blocks are shown without: in a small corpus, both ways. */
const UNTRANSLATED_EVERY = 8;
const SMALL_CORPUS_WORDS = 20_000;
/** A smaller corpus is quick to learn anyway, so fewer of its candidates are left to chance. */
const FULLY_SAMPLED_WORDS = 5000;

/**
 * Each run of sentences is described with its own counts taken out. Its rare morphs then look
 * unknown, as a new text's will, and the weights learn how far counts can be trusted.
 */
export function blocksOf({ model, passages }: CountedCorpus): Passage[][] {
  const share = Math.min(model.hyperparameters.blockWords / wordCount(passages), 1 / FEWEST_BLOCKS);
  const size = Math.ceil(share * passages.length) || 1;
  return Array.from({ length: Math.ceil(passages.length / size) }, (_, i) =>
    passages.slice(i * size, (i + 1) * size),
  );
}

/** That share of the blocks, evenly spread. */
const sampleOf = (blocks: Passage[][], share: number): Passage[][] =>
  blocks.filter((_, i) => share >= 1 || (i * share) % 1 < share);

const wordCount = (passages: readonly Passage[]): number =>
  passages.reduce((sum, passage) => sum + passage.words.length, 0);

/** About how many morphs are new or rare when their own block is held out. */
function rareCount({ lexicon }: CorpusModel, passages: readonly Passage[]): number {
  let count = 0;
  for (const { tokens } of passages)
    for (const { form } of tokens) if ((lexicon.entry(form)?.count ?? 0) <= WELL_KNOWN) count++;
  return count;
}

function jobsOf(task: Task, blocks: Block[], sure: number, seed: number): Job[] {
  return Array.from({ length: Math.ceil(blocks.length / BLOCKS_IN_JOB) }, (_, i) => ({
    task,
    blocks: blocks.slice(i * BLOCKS_IN_JOB, (i + 1) * BLOCKS_IN_JOB),
    sure,
    seed: mix(seed, i),
  }));
}

/** `isUsed` chooses among the {@link blocksOf} the corpus. */
export function glossingJobs(
  corpus: CountedCorpus,
  seed: number,
  isUsed: (block: number) => boolean = () => true,
): Job[] {
  const { guessedMorphs, sureCandidate } = corpus.model.hyperparameters;
  const words = wordCount(corpus.passages);
  const used = blocksOf(corpus).filter((_, index) => isUsed(index));
  const guessed = new Set(sampleOf(used, guessedMorphs / rareCount(corpus.model, used.flat())));
  const blocks = used.map((passages, index) => {
    const isUntranslated =
      index % UNTRANSLATED_EVERY === 1 &&
      passages.some(({ translation }) => translation.length > 0);
    const isTranslated = !isUntranslated || words < SMALL_CORPUS_WORDS;
    return { passages, isThorough: guessed.has(passages), isTranslated, isUntranslated };
  });
  return jobsOf('glossing', blocks, sureCandidate * Math.min(1, words / FULLY_SAMPLED_WORDS), seed);
}

export function segmentingJobs(corpus: CountedCorpus, seed: number): Job[] {
  const { segmentingWords, parsedWords } = corpus.model.hyperparameters;
  const words = wordCount(corpus.passages);
  const used = sampleOf(blocksOf(corpus), segmentingWords / words);
  const parsed = new Set(sampleOf(used, parsedWords / Math.min(words, segmentingWords)));
  const blocks = used.map((passages) => ({
    passages,
    isThorough: parsed.has(passages),
    isTranslated: true,
    isUntranslated: false,
  }));
  return jobsOf('segmenting', blocks, 0, seed);
}
