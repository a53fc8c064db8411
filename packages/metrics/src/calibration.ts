import { ratio } from './ratios.js';

/** One prediction: how sure the model was, and whether it was right. */
export interface Outcome {
  confidence: number;
  correct: boolean;
}

export interface ReliabilityBin {
  count: number;
  /** The mean confidence in the bin. */
  confidence: number;
  accuracy: number;
}

export interface CoveragePoint {
  /** The lowest confidence that is accepted. */
  threshold: number;
  /** The share of predictions that are accepted. */
  coverage: number;
  /** The share of the accepted ones that are right. */
  accuracy: number;
}

/** Groups outcomes into bins of equal width by confidence, and returns those that are not empty. */
export function reliabilityBins(outcomes: readonly Outcome[], bins = 10): ReliabilityBin[] {
  const sums = Array.from({ length: bins }, () => ({ count: 0, confidence: 0, correct: 0 }));
  for (const { confidence, correct } of outcomes) {
    const sum = sums[Math.max(0, Math.min(bins - 1, Math.floor(confidence * bins)))];
    sum.count++;
    sum.confidence += confidence;
    if (correct) sum.correct++;
  }
  return sums
    .filter(({ count }) => count > 0)
    .map(({ count, confidence, correct }) => ({
      count,
      confidence: confidence / count,
      accuracy: correct / count,
    }));
}

/** The gap between confidence and accuracy in each bin, weighted by the bin's size. */
export function expectedCalibrationError(outcomes: readonly Outcome[], bins = 10): number {
  const gap = reliabilityBins(outcomes, bins).reduce(
    (sum, bin) => sum + bin.count * Math.abs(bin.accuracy - bin.confidence),
    0,
  );
  return ratio(gap, outcomes.length);
}

/**
 * Accuracy as less and less certain predictions are accepted, at up to `points` even steps of
 * coverage. Equal confidences are accepted together, since no threshold can part them.
 */
export function accuracyByCoverage(outcomes: readonly Outcome[], points = 20): CoveragePoint[] {
  const ranked = outcomes.toSorted((a, b) => b.confidence - a.confidence);
  const curve: CoveragePoint[] = [];
  let correct = 0;
  let stepsDone = 0;
  ranked.forEach((outcome, i) => {
    if (outcome.correct) correct++;
    const accepted = i + 1;
    const steps = Math.floor((accepted * points) / ranked.length);
    if (steps === stepsDone || ranked.at(accepted)?.confidence === outcome.confidence) return;
    stepsDone = steps;
    curve.push({
      threshold: outcome.confidence,
      coverage: accepted / ranked.length,
      accuracy: correct / accepted,
    });
  });
  return curve;
}
