// One sentence's worth of training: AdaGrad carries on from where training or the last lesson left it.
import { trainOnline } from '@glosskit/crf';
import type { Passage } from '../corpus/passage.js';
import { FeatureRecorder } from '../engine/recorder.js';
import { TrainingSet } from '../engine/training-set.js';
import { SQUARE_STEP, WEIGHT_STEP } from '../engine/weights.js';
import type { CorpusModel } from '../model.js';
import { FEATURES, movesOf, squaresOf, type Task } from '../scorers.js';
import { RECORD } from '../training/describe.js';
import { fitOptions } from '../training/weights.js';

/** Whole numbers, so that it can be taken back exactly: a key, then its move and square in one. */
export type Adjustment = Int32Array;

/** Smaller changes to flags are most of them, and count for next to nothing. */
const FEWEST_STEPS = 6;
const LARGEST_HALF = 2 ** 15 - 1;

export function adjustmentFor(model: CorpusModel, task: Task, passages: Passage[]): Adjustment {
  const table = FEATURES[task];
  const recorder = new FeatureRecorder(table);
  RECORD[task](model, passages, true, recorder);
  const set = new TrainingSet(table, []);
  set.add(recorder.take());
  const flagKeys = Array.from(set.flagKeys());
  const keys = table.keys().concat(flagKeys);
  const initial = model.scorers[task].weightsOf(flagKeys);
  const settled = squaresOf(model.store, task);
  const before = new Float32Array(settled.getEach(0, keys)).map((steps) => steps * SQUARE_STEP);
  const squares = before.slice();
  const weights = trainOnline(set.sequences, initial, {
    ...fitOptions(model, task, 1),
    epochs: model.hyperparameters.lessonPasses,
    averagedEpochs: 1,
    squares,
  });
  const adjustment: number[] = [];
  keys.forEach((key, id) => {
    const move = Math.round((weights[id] - initial[id]) / WEIGHT_STEP);
    const square = Math.round((squares[id] - before[id]) / SQUARE_STEP);
    const least = id < table.weights.length ? 1 : FEWEST_STEPS;
    if (Math.max(Math.abs(move), square) >= least)
      adjustment.push(key, (move << 16) | Math.min(square, LARGEST_HALF));
  });
  return Int32Array.from(adjustment);
}

export function adjust(model: CorpusModel, task: Task, adjustment: Adjustment, sign: number): void {
  const [moves, squares] = [movesOf(model.store, task), squaresOf(model.store, task)];
  for (let i = 0; i < adjustment.length; i += 2) {
    moves.add(adjustment[i], sign * (adjustment[i + 1] >> 16));
    squares.add(adjustment[i], sign * (adjustment[i + 1] & LARGEST_HALF));
  }
}
