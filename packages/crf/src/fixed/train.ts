import { checkChoice, checkCounts } from '../errors.js';
import type { Minimum } from '../optimize/minimize.js';
import { pauser } from '@glosskit/core';
import { trainByAdaGrad } from './adagrad.js';
import { CorpusBuilder, type Corpus } from './corpus.js';
import { Crf } from './crf.js';
import { DATA_VERSION, type CrfData } from './data.js';
import { selectFeatures, type FeatureTable } from './features.js';
import { fitHere, type Fitter } from './fitter.js';
import { packCorpus } from './pack.js';
import { stepScales } from './scales.js';
import type { Attribute, CrfOptions, TrainingData } from './types.js';

export interface TrainedCrf extends Omit<Minimum, 'point'> {
  model: Crf;
  /** How many weights were trained. The model keeps those that are not zero. */
  features: number;
}

/**
 * Minimises the negative log-likelihood plus `l1 * Σ|w| + l2 * Σw²`, as CRFsuite does.
 *
 * @example
 * const { model } = await trainCrf([{ items: [['w=the'], ['w=dog']], labels: ['DET', 'NOUN'] }]);
 * model.tag([['w=the'], ['w=cat']]); // ['DET', 'NOUN']
 */
export function trainCrf(sequences: TrainingData, options: CrfOptions = {}): Promise<TrainedCrf> {
  return trainWith(fitHere, sequences, options);
}

/** Refuses invalid options, and fills in the penalty. */
export function checkOptions(options: CrfOptions): CrfOptions {
  checkCounts({ minCount: options.minCount ?? 1 });
  checkChoice('algorithm', options.algorithm, ['lbfgs', 'online']);
  checkChoice('transitions', options.transitions, ['all', 'seen']);
  checkChoice('states', options.states, ['all', 'seen']);
  return { ...options, l2: options.l2 ?? 1 };
}

/** {@link trainCrf}, with a choice of where the objective is computed. */
export async function trainWith(
  fit: Fitter,
  sequences: TrainingData,
  settings: CrfOptions,
): Promise<TrainedCrf> {
  const options = checkOptions(settings);
  const pause = pauser(options.signal);
  const builder = new CorpusBuilder();
  for await (const sequence of sequences) {
    builder.add(sequence);
    await pause();
  }
  return fitCorpus(fit, builder.finish(options), options);
}

export async function fitCorpus(
  fit: Fitter,
  corpus: Corpus,
  options: CrfOptions,
): Promise<TrainedCrf> {
  const table = selectFeatures(corpus, options);
  const { point, ...outcome } = await (options.algorithm === 'online'
    ? trainByAdaGrad(corpus, table, options)
    : fit(packCorpus(corpus, table, true), { ...options, scales: stepScales(corpus, table) }));
  return { model: new Crf(dropZeros(corpus, table, point)), features: point.length, ...outcome };
}

function dropZeros(corpus: Corpus, table: FeatureTable, trained: Float64Array): CrfData {
  const { labels } = corpus;
  const weights = new Float32Array(trained);
  const featureLabels = table.featureLabels.slice();
  const attributes: Attribute[] = [];
  const rowStarts = [0];
  let kept = 0;
  for (let row = 0; row < table.rowStarts.length - 1; row++) {
    for (let feature = table.rowStarts[row]; feature < table.rowStarts[row + 1]; feature++) {
      if (weights[feature] === 0) continue;
      featureLabels[kept] = featureLabels[feature];
      weights[kept++] = weights[feature];
    }
    if (row >= labels.count) {
      if (kept === rowStarts.at(-1)) continue;
      attributes.push(corpus.attributes[row - labels.count]);
    }
    rowStarts.push(kept);
  }
  return {
    version: DATA_VERSION,
    labels: labels.names,
    attributes,
    rowStarts: Int32Array.from(rowStarts),
    featureLabels: featureLabels.slice(0, kept),
    weights: weights.slice(0, kept),
    forbidden: labels.forbidden,
  };
}
