import type { OnlineOptions } from '@glosskit/crf';
import type { Passage } from '../corpus/passage.js';
import { Translation } from '../corpus/translation.js';
import { fitWeights } from '../engine/fit.js';
import { FeatureRecorder } from '../engine/recorder.js';
import type { LearntWeights } from '../engine/weights.js';
import { GLOSSING } from '../features/glossing.js';
import { SEGMENTING } from '../features/segmenting.js';
import { recordGlossLattice } from '../glossing/record-lattice.js';
import { Recurrence, WELL_KNOWN } from '../glossing/recurrence.js';
import { SentenceToGloss } from '../glossing/in-context.js';
import type { CorpusModel } from '../model.js';
import type { Task } from '../scorers.js';
import { FAMILIAR } from '../segmenting/proposals.js';
import { TextStems } from '../segmenting/text-stems.js';
import type { CountedCorpus } from './count.js';
import type { Steps } from './steps.js';

const FEWEST_BLOCKS = 100;
/** New texts often lack a translation, so some blocks are shown without: in a small corpus, both ways. */
const UNTRANSLATED_EVERY = 8;
const SMALL_CORPUS_WORDS = 20_000;

/** A guess at how much room the features need, which saves growing their table. */
const FEATURES_PER_WORD = 50;
const MANY_FEATURES = 2_000_000;

export function recordGlosses(
  model: CorpusModel,
  block: Passage[],
  guesses: boolean,
  recorder: FeatureRecorder,
): void {
  const recurrence = new Recurrence(guesses ? block : [], model.lexicon);
  for (const passage of block) {
    if (!passage.tokens.some(({ gloss }) => gloss)) continue;
    const translation = new Translation(passage.translation, model.lexicon);
    recordGlossLattice(
      new SentenceToGloss(model, recurrence, passage, translation),
      recorder,
      guesses,
    );
  }
}

export function recordSegmentations(
  { segmenter, lexicon }: CorpusModel,
  block: Passage[],
  parsesUnfamiliar: boolean,
  recorder: FeatureRecorder,
): void {
  const text = new TextStems(segmenter.morphology);
  for (const passage of block)
    text.add(passage, ({ morphs }) => parsesUnfamiliar && morphs.length > 0);
  for (const passage of block) {
    const translation = new Translation(passage.translation, lexicon);
    for (const word of passage.words) {
      const isWanted = parsesUnfamiliar || segmenter.morphology.wordCount(word) >= FAMILIAR;
      if (isWanted && word.source.morphs.length > 0)
        segmenter.record({ passage, word, translation, text }, recorder);
    }
  }
}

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

export function fitOptions(
  { hyperparameters }: CorpusModel,
  task: Task,
  seed: number,
): Partial<OnlineOptions> {
  return {
    epochs: hyperparameters[`${task}Epochs`],
    rate: hyperparameters[`${task}Rate`],
    dropout: hyperparameters[`${task}Dropout`],
    damping: hyperparameters.damping,
    seed,
  };
}

/** `isUsed` chooses among the {@link blocksOf} the corpus. */
export function* trainGlossing(
  { model, passages }: CountedCorpus,
  seed: number,
  isUsed: (block: number) => boolean = () => true,
): Steps<LearntWeights> {
  const words = wordCount(passages);
  const blocks = blocksOf({ model, passages }).filter((_, index) => isUsed(index));
  const guessed = new Set(
    sampleOf(blocks, model.hyperparameters.guessedMorphs / rareCount(model, blocks.flat())),
  );
  const recorder = new FeatureRecorder(
    GLOSSING,
    Math.min(FEATURES_PER_WORD * words, MANY_FEATURES),
  );
  for (const [index, block] of blocks.entries()) {
    yield { stage: 'Preparing glosses', done: index, total: blocks.length };
    const rest = model.without(block);
    const guesses = guessed.has(block);
    const hidesTranslations =
      index % UNTRANSLATED_EVERY === 1 && block.some(({ translation }) => translation.length > 0);
    if (hidesTranslations) {
      const untranslated = block.map((passage) => ({ ...passage, translation: [] }));
      recordGlosses(rest, untranslated, guesses, recorder);
    }
    if (!hidesTranslations || words < SMALL_CORPUS_WORDS)
      recordGlosses(rest, block, guesses, recorder);
  }
  return yield* fitWeights(recorder, fitOptions(model, 'glossing', seed), 'Learning glosses');
}

export function* trainSegmenting(
  { model, passages }: CountedCorpus,
  seed: number,
): Steps<LearntWeights> {
  const words = wordCount(passages);
  const { segmentingWords, parsedWords } = model.hyperparameters;
  const blocks = sampleOf(blocksOf({ model, passages }), segmentingWords / words);
  const parsed = new Set(sampleOf(blocks, parsedWords / Math.min(words, segmentingWords)));
  const recorder = new FeatureRecorder(SEGMENTING, words);
  for (const [index, block] of blocks.entries()) {
    yield { stage: 'Preparing segmentations', done: index, total: blocks.length };
    recordSegmentations(model.without(block), block, parsed.has(block), recorder);
  }
  const options = fitOptions(model, 'segmenting', seed);
  return yield* fitWeights(recorder, options, 'Learning segmentations');
}
