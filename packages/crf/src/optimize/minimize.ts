import { checkCounts, checkNonNegative, crfError } from '../errors.js';
import { pauser } from '@glosskit/core';
import { SearchSpace } from './search-space.js';

/** Returns the loss at `point`, and adds its gradient to `gradient`, which arrives as zeros. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number | Promise<number>;

export interface TrainingProgress {
  stage: 'training';
  /** Iterations or epochs finished. */
  done: number;
  /** The limit on them. L-BFGS usually converges sooner. */
  total: number;
  /** The loss plus the penalties. */
  objective: number;
}

export interface MinimizeOptions {
  /** Adds `l1 * Σ|w|`, which drives weights to exactly zero. Default 0. */
  l1?: number;
  /** Adds `l2 * Σw²`. Default 0. */
  l2?: number;
  /** Default 1,000. */
  maxIterations?: number;
  /** Stop once ten iterations improve the objective by less than this fraction. Default 1e-5. */
  tolerance?: number;
  /** How many past steps shape the next one. Default 10. */
  memory?: number;
  /** A positive guess at each weight's inverse curvature. It changes the route, not the minimum. */
  scales?: ArrayLike<number>;
  onProgress?: (progress: TrainingProgress) => void;
  signal?: AbortSignal;
}

export interface Minimum {
  point: Float64Array;
  /** The loss plus the penalties. */
  objective: number;
  iterations: number;
  /** False if `maxIterations` ended the search. */
  converged: boolean;
}

const STALL_ITERATIONS = 10;
const FLAT_SLOPE = 1e-9;
const MAX_TRIALS = 40;
// The Wolfe conditions' usual constants.
const SUFFICIENT_DECREASE = 1e-4;
const SUFFICIENT_FLATTENING = 0.9;

/** Minimises a smooth loss plus L1 and L2 penalties: by L-BFGS, or by OWL-QN when `l1` is set. */
export async function minimize(
  loss: Objective,
  start: ArrayLike<number>,
  options: MinimizeOptions = {},
): Promise<Minimum> {
  const { l1 = 0, l2 = 0, maxIterations = 1000, tolerance = 1e-5, memory = 10 } = options;
  checkNonNegative({ l1, l2, tolerance });
  checkCounts({ maxIterations, memory });
  checkScales(options.scales, start.length);
  const space = new SearchSpace(start.length, memory, l1, l2, options.scales);
  const pause = pauser(options.signal);
  const evaluate = async (iterate = space.trial) => {
    await pause();
    return (await loss(iterate.point, iterate.gradient.fill(0))) + space.penalise(iterate);
  };

  space.current.point.set(start);
  let objective = await evaluate(space.current);
  if (!Number.isFinite(objective + space.relativeSlope())) {
    throw crfError(
      'crf-invalid-input',
      'The loss or its gradient is not finite at the starting point.',
      'Scale very large values down, or start elsewhere.',
    );
  }
  const past = [objective];
  let converged = false;
  while (!converged && past.length <= maxIterations) {
    const isFlat = space.relativeSlope() < FLAT_SLOPE;
    const lower = isFlat ? undefined : await searchLine(space, evaluate, objective, l1 === 0);
    if (lower === undefined) {
      converged = isFlat || !space.hasHistory;
      space.forget();
      continue;
    }
    space.acceptTrial();
    past.push((objective = lower));
    const done = past.length - 1;
    options.onProgress?.({ stage: 'training', done, total: maxIterations, objective });
    converged =
      done >= STALL_ITERATIONS &&
      past[done - STALL_ITERATIONS] - objective <= tolerance * Math.abs(objective);
  }
  return { point: space.current.point.slice(), objective, iterations: past.length - 1, converged };
}

function checkScales(scales: ArrayLike<number> | undefined, size: number): void {
  let valid = 0;
  while (scales && scales[valid] > 0 && scales[valid] < Infinity) valid++;
  if (!scales || (valid === size && scales.length === size)) return;
  const remedy = 'Give one positive number for each weight.';
  throw crfError('crf-invalid-option', 'The scales do not fit the weights.', remedy);
}

/** Leaves a better point in `space.trial` and returns its objective, or undefined if it finds none. */
async function searchLine(
  space: SearchSpace,
  evaluate: () => Promise<number>,
  objective: number,
  isSmooth: boolean,
): Promise<number | undefined> {
  let step = space.chooseDirection();
  const rate = space.descentRate(space.current);
  let mayLengthen = isSmooth;
  for (let trial = 1; trial <= MAX_TRIALS; trial++) {
    const predicted = space.moveTrial(step);
    if (Math.abs(predicted) <= Number.EPSILON * Math.abs(objective)) break;
    // Stopping weights at zero can turn a long step uphill, which needs no evaluation to refuse.
    const value = predicted > 0 ? await evaluate() : Infinity;
    if (value <= objective - SUFFICIENT_DECREASE * predicted) {
      const isStillSteep = () => space.descentRate(space.trial) > SUFFICIENT_FLATTENING * rate;
      if (!mayLengthen || trial === MAX_TRIALS || !isStillSteep()) return value;
      step *= 4;
    } else {
      // Aim for the bottom of the parabola through what is known, within limits.
      const fraction = predicted / (2 * (value - objective + predicted));
      step *= fraction > 0.1 ? Math.min(fraction, 0.5) : 0.1;
      mayLengthen = false;
    }
  }
  return undefined;
}
