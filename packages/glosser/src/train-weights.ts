import type { Progress } from '@glosskit/core';
import type { Passage } from './corpus/passage.js';
import { Translation } from './corpus/translation.js';
import { fitWeights } from './engine/fit.js';
import { FeatureRecorder } from './engine/recorder.js';
import { GLOSSING } from './features/glossing.js';
import { SEGMENTING } from './features/segmenting.js';
import { recordGlossLattice } from './glossing/record-lattice.js';
import { Recurrence } from './glossing/recurrence.js';
import { SentenceToGloss } from './glossing/in-context.js';
import type { CorpusModel, Weights } from './model.js';
import { FAMILIAR } from './segmenting/proposals.js';

const LARGEST_BLOCK = 5;
const FEWEST_BLOCKS = 100;
/** Parsing unfamiliar words is slow and teaches few weights, so a large corpus gives only a sample. */
const WORDS_PARSED_FROM = 11_000;

/** New texts often lack a translation, so some blocks are shown without: in a small corpus, both ways. */
const UNTRANSLATED_EVERY = 8;
const SMALL_CORPUS_WORDS = 20_000;

/** A guess at how much room the features need, which saves growing their table. */
const FEATURES_PER_WORD = 30;
const MANY_FEATURES = 1_000_000;

function recordGlosses(model: CorpusModel, block: Passage[], recorder: FeatureRecorder): void {
  const recurrence = new Recurrence(block, model.lexicon);
  for (const passage of block) {
    if (!passage.tokens.some(({ gloss }) => gloss)) continue;
    const translation = new Translation(passage.translation, model.lexicon);
    recordGlossLattice(new SentenceToGloss(model, recurrence, passage, translation), recorder);
  }
}

function recordSegmentations(
  { segmenter, lexicon }: CorpusModel,
  block: Passage[],
  parsesUnfamiliar: boolean,
  recorder: FeatureRecorder,
): void {
  const propose = segmenter.proposer();
  for (const passage of block) {
    const translation = new Translation(passage.translation, lexicon);
    for (const word of passage.words) {
      const isWanted = parsesUnfamiliar || segmenter.morphology.wordCount(word) >= FAMILIAR;
      if (isWanted && word.source.morphs.length > 0)
        segmenter.record({ passage, word, translation }, propose, recorder);
    }
  }
}

/**
 * Describes each run of sentences with its own counts taken out. Its rare morphs then look unknown,
 * as a new text's will, and the weights learn how far counts can be trusted.
 */
export function* trainWeights(model: CorpusModel, seed: number): Generator<Progress, Weights> {
  const { passages, lexicon, segmenter } = model;
  const size = Math.min(LARGEST_BLOCK, Math.ceil(passages.length / FEWEST_BLOCKS));
  const blocks = Array.from({ length: Math.ceil(passages.length / size) }, (_, i) =>
    passages.slice(i * size, (i + 1) * size),
  );
  const words = passages.reduce((sum, passage) => sum + passage.words.length, 0);
  const stride = Math.ceil(words / WORDS_PARSED_FROM);
  const count = (block: Passage[], amount: 1 | -1): void => {
    for (const passage of block) {
      lexicon.add(passage, amount);
      segmenter.morphology.add(passage, amount);
    }
  };

  const glosses = new FeatureRecorder(GLOSSING, Math.min(FEATURES_PER_WORD * words, MANY_FEATURES));
  const segmentations = new FeatureRecorder(SEGMENTING, words);
  for (const [index, block] of blocks.entries()) {
    yield { stage: 'Preparing examples', done: index, total: blocks.length };
    count(block, -1);
    const hidesTranslations =
      index % UNTRANSLATED_EVERY === 1 && block.some(({ translation }) => translation.length > 0);
    if (hidesTranslations)
      recordGlosses(
        model,
        block.map((passage) => ({ ...passage, translation: [] })),
        glosses,
      );
    if (!hidesTranslations || words < SMALL_CORPUS_WORDS) recordGlosses(model, block, glosses);
    recordSegmentations(model, block, index % stride === 0, segmentations);
    count(block, 1);
  }
  const { hyperparameters } = model;
  const optionsOf = (task: keyof Weights) => ({
    epochs: hyperparameters[`${task}Epochs`],
    rate: hyperparameters[`${task}Rate`],
    dropout: hyperparameters[`${task}Dropout`],
    damping: hyperparameters.damping,
    seed,
  });
  return {
    glossing: yield* fitWeights(glosses, optionsOf('glossing'), 'Learning glosses'),
    segmenting: yield* fitWeights(segmentations, optionsOf('segmenting'), 'Learning segmentations'),
  };
}
