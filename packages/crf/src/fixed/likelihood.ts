import { createWorkspace } from '../kernel/kernel.js';
import type { Objective } from '../optimize/minimize.js';
import type { PackedCorpus } from './pack.js';

export interface Likelihood {
  weights: Float64Array;
  gradient: Float64Array;
  /** The negative log-likelihood of a range of sequences, or all. Adds to `gradient`. */
  evaluate: (first?: number, end?: number) => number;
}

/** Loads a corpus into a kernel of its own. */
export function createLikelihood(packed: PackedCorpus): Likelihood {
  const { labelCount, longest, featureLabels, denseRows, slots, sequenceOffsets } = packed;
  const width = packed.stride * 8;
  const { kernel, buffer, at } = createWorkspace({
    chainScratch: (2 + 3 * labelCount + 3 * longest) * width,
    scratch: 3 * longest * width,
    weights: featureLabels.length * 8,
    gradient: featureLabels.length * 8,
    featureLabels: featureLabels.byteLength,
    denseWeights: denseRows * width,
    denseGradient: denseRows * width,
    slots: slots.byteLength,
    pairs: packed.pairs.byteLength,
    masks: packed.masks.byteLength,
    stream: packed.stream.byteLength,
    groups: packed.groupStream.byteLength,
  });
  new Uint16Array(buffer, at.featureLabels).set(featureLabels);
  new Float64Array(buffer, at.denseWeights).set(packed.transitionMask);
  new Uint32Array(buffer, at.slots).set(slots);
  new Float64Array(buffer, at.masks).set(packed.masks);
  new Uint32Array(buffer, at.stream).set(packed.stream);
  new Uint32Array(buffer, at.groups).set(packed.groupStream);
  new Uint32Array(buffer, at.pairs).set(packed.pairs);
  const pairsEnd = at.pairs + packed.pairs.byteLength;
  kernel.configureChain(labelCount, width, longest, at.chainScratch, at.pairs, pairsEnd);
  kernel.configureLikelihood(
    ...[width, longest, at.scratch, at.weights, at.gradient],
    ...[at.featureLabels, at.denseWeights, at.denseGradient, at.masks],
  );
  const denseGradient = new Uint8Array(buffer, at.denseGradient, denseRows * width);
  const slotsEnd = at.slots + slots.byteLength;
  const groupsEnd = at.groups + packed.groupStream.byteLength;
  const addressOf = (sequence: number) => at.stream + sequenceOffsets[sequence] * 4;

  return {
    weights: new Float64Array(buffer, at.weights, featureLabels.length),
    gradient: new Float64Array(buffer, at.gradient, featureLabels.length),
    evaluate(first = 0, end = sequenceOffsets.length - 1) {
      kernel.scatterWeights(at.slots, slotsEnd);
      kernel.sumGroups(at.groups, groupsEnd);
      kernel.loadTransitions(at.denseWeights);
      denseGradient.fill(0);
      const loss = kernel.addSequences(addressOf(first), addressOf(end));
      kernel.spreadGroups(at.groups, groupsEnd);
      kernel.finishTransitions(at.denseGradient);
      kernel.gatherGradient(at.slots, slotsEnd);
      return loss;
    },
  };
}

export function corpusObjective(packed: PackedCorpus): Objective {
  const likelihood = createLikelihood(packed);
  return (point, gradient) => {
    likelihood.weights.set(point);
    likelihood.gradient.fill(0);
    const loss = likelihood.evaluate();
    gradient.set(likelihood.gradient);
    return loss;
  };
}
