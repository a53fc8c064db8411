import { createWorkspace, roundUp, type Kernel } from '../kernel/kernel.js';

/** A point with its gradient, which includes L2, and its direction of steepest descent. */
interface Iterate {
  point: Float64Array;
  gradient: Float64Array;
  steepest: number;
}

/** The addresses of one step and of the change in gradient over it, with their dot product. */
interface Correction {
  step: number;
  change: number;
  curvature: number;
}

/** The vectors of L-BFGS, held in WebAssembly memory: where we are, a trial point, and the history. */
export class SearchSpace {
  current: Iterate;
  trial: Iterate;
  private readonly kernel: Kernel;
  private readonly size: number;
  private readonly direction: number;
  private readonly scales: number;
  /** Oldest first. */
  private readonly history: Correction[] = [];
  private readonly unused: Correction[];
  private initialScale = 1;

  constructor(
    dimension: number,
    memory: number,
    private readonly l1: number,
    private readonly l2: number,
    scales?: ArrayLike<number>,
  ) {
    const size = roundUp(dimension, 8);
    const { kernel, buffer, at } = createWorkspace({
      current: size * 24,
      trial: size * 24,
      direction: size * 8,
      scales: size * 4,
      history: size * 8 * memory,
    });
    const iterate = (address: number) => ({
      point: new Float64Array(buffer, address, dimension),
      gradient: new Float64Array(buffer, address + size * 8, dimension),
      steepest: address + size * 16,
    });
    this.kernel = kernel;
    this.size = size;
    this.current = iterate(at.current);
    this.trial = iterate(at.trial);
    this.direction = at.direction;
    this.scales = at.scales;
    new Float32Array(buffer, at.scales, dimension).fill(1).set(scales ?? []);
    this.unused = Array.from({ length: memory }, (_, index) => {
      const step = at.history + index * size * 8;
      return { step, change: step + size * 4, curvature: 0 };
    });
  }

  get hasHistory(): boolean {
    return this.history.length > 0;
  }

  /** Completes an iterate whose gradient the objective has filled. Returns its penalty. */
  penalise({ point, gradient, steepest }: Iterate): number {
    const { kernel, l1, l2, size } = this;
    return kernel.penalise(point.byteOffset, gradient.byteOffset, steepest, l1, l2, size);
  }

  /** How fast the objective falls along the search direction. */
  descentRate({ steepest }: Iterate): number {
    return this.kernel.dot(steepest, this.direction, this.size);
  }

  /** The length of the gradient, relative to the point's once that passes 1. */
  relativeSlope(): number {
    return this.norm(this.current.steepest) / Math.max(1, this.norm(this.current.point.byteOffset));
  }

  /** The two-loop recursion, with each update fused to the next dot product. Returns a first step. */
  chooseDirection(): number {
    const { kernel, history, direction, scales, size } = this;
    // `scales` stands in wherever an f32 operand is needed but has no effect.
    const stepAt = (index: number) => history[index]?.step ?? scales;
    const changeAt = (index: number) => history[index]?.change ?? scales;
    const add = (base: number, factor: number, addend: number, probe: number) =>
      kernel.addThenDot(direction, base, factor, addend, probe, size);

    const shares: number[] = [];
    let dot = add(this.current.steepest, 0, scales, stepAt(history.length - 1));
    for (let index = history.length - 1; index >= 0; index--) {
      shares[index] = dot / history[index].curvature;
      dot = add(direction, -shares[index], changeAt(index), stepAt(index - 1));
    }
    dot = kernel.scaleThenDot(direction, this.initialScale, scales, changeAt(0), size);
    history.forEach(({ step, curvature }, index) => {
      dot = add(direction, shares[index] - dot / curvature, step, changeAt(index + 1));
    });
    return this.hasHistory ? 1 : 1 / this.norm(direction);
  }

  /** Puts the trial point along the direction. Returns the decrease that the slope predicts. */
  moveTrial(step: number): number {
    const { kernel, trial, current, direction, size } = this;
    const [to, from] = [trial.point.byteOffset, current.point.byteOffset];
    return kernel.move(to, from, direction, current.steepest, step, Number(this.l1 > 0), size);
  }

  acceptTrial(): void {
    const { kernel, trial, current, size } = this;
    const { step, change } = this.unused.pop() ?? this.history.splice(0, 1)[0];
    kernel.subtract(step, trial.point.byteOffset, current.point.byteOffset, size);
    kernel.subtract(change, trial.gradient.byteOffset, current.gradient.byteOffset, size);
    const curvature = kernel.narrowDot(step, change, 0, size);
    const scale = curvature / kernel.narrowDot(change, change, this.scales, size);
    // Partly labelled data is not convex, and a step that curves down would spoil the estimate.
    if (scale > 0 && Number.isFinite(scale)) {
      this.history.push({ step, change, curvature });
      this.initialScale = scale;
    } else {
      this.unused.push({ step, change, curvature });
    }
    [this.current, this.trial] = [trial, current];
  }

  forget(): void {
    this.unused.push(...this.history.splice(0));
    this.initialScale = 1;
  }

  private norm(vector: number): number {
    return Math.sqrt(this.kernel.dot(vector, vector, this.size));
  }
}
