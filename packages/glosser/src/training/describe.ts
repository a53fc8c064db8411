// Turns held-out sentences into the examples that weights are fitted to.
import { withoutTranslation, type Passage } from '../corpus/passage.js';
import { Translation } from '../corpus/translation.js';
import { FeatureRecorder, type Recording } from '../engine/recorder.js';
import { SentenceToGloss } from '../glossing/in-context.js';
import { recordGlossLattice } from '../glossing/record-lattice.js';
import { Recurrence } from '../glossing/recurrence.js';
import type { CorpusModel, HoldOut } from '../model.js';
import { FEATURES } from '../scorers.js';
import { FAMILIAR } from '../segmenting/proposals.js';
import { TextStems } from '../segmenting/text-stems.js';
import type { Job } from './jobs.js';

function recordGlosses(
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

function recordSegmentations(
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

/** By task. The flag says whether what is rare is described too, which is slow. */
export const RECORD = { glossing: recordGlosses, segmenting: recordSegmentations };

/** The result depends on the job and the counts alone, so any thread may do it, at any time. */
export function describe({ task, blocks, sure, seed }: Job, without: HoldOut): Recording {
  const recorder = new FeatureRecorder(FEATURES[task], sure, seed);
  for (const { passages, isThorough, isTranslated, isUntranslated } of blocks) {
    const rest = without(passages);
    if (isUntranslated) {
      const untranslated = passages.map(withoutTranslation);
      RECORD[task](rest, untranslated, isThorough, recorder);
    }
    if (isTranslated) RECORD[task](rest, passages, isThorough, recorder);
  }
  return recorder.take();
}
