import { fitInThread } from '@glosskit/crf/node';
import type { Sentence } from '../model.js';
import { trainTagger, type TrainedTagger, type TrainOptions } from '../train.js';

/** `trainTagger`, with its largest CRF fitted on a second thread. The model is the same. */
export function trainTaggerInThreads(
  sentences: readonly Sentence[],
  options?: Omit<TrainOptions, 'fitter'>,
): Promise<TrainedTagger> {
  return trainTagger(sentences, { ...options, fitter: fitInThread });
}
