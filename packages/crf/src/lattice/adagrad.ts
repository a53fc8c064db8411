import { Lattice } from './lattice.js';
import type { OnlineOptions } from './online.js';
import { ScoreGradient, type FeatureRows, type LatticeSequence } from './sequence.js';

/** Skipping gradients below this makes sequences that are already learnt cheap. */
const NEGLIGIBLE = 2e-3;
const GOLDEN_RATIO = 0x9e3779b1;

/** A feature's numbers lie side by side, so that reading its weight fetches the others. */
const STRIDE = 3;
const SLOPE = 1;
const SQUARES = 2;

/** 0 for `dropped` features in 256, else 1; without a branch, which could not be predicted. */
const isKept = (id: number, salt: number, dropped: number): number =>
  (dropped - 1 - (Math.imul(id ^ salt, GOLDEN_RATIO | 0) >>> 24)) >>> 31;

const entryCount = (rows?: FeatureRows): number =>
  rows ? rows.starts[rows.starts.length - 1] - rows.starts[0] : 0;

/** What dropout leaves of some rows, in buffers that are reused. */
class KeptRows implements FeatureRows {
  starts = new Int32Array(0);
  ids = new Int32Array(0);
  values?: Float32Array;
  private room = new Float32Array(0);

  fill(rows: FeatureRows, salt: number, dropped: number): void {
    const { starts, ids, values } = rows;
    if (this.starts.length < starts.length) this.starts = new Int32Array(2 * starts.length);
    if (this.ids.length <= entryCount(rows)) {
      this.ids = new Int32Array(2 * entryCount(rows) + 1);
      this.room = new Float32Array(this.ids.length);
    }
    const { starts: keptStarts, ids: keptIds, room } = this;
    this.values = values && room;
    for (let row = 1, count = 0, k = starts[0]; row < starts.length; row++) {
      for (const end = starts[row]; k < end; k++) {
        const id = ids[k];
        keptIds[count] = id;
        if (values !== undefined) room[count] = values[k];
        count = (count + isKept(id, salt, dropped)) | 0;
      }
      keptStarts[row] = count;
    }
  }
}

export class AdaGrad {
  /** For each feature: its weight, its gradient in this step, and the sum of its squares so far. */
  private readonly state: Float32Array;
  private readonly kept = new KeptRows();
  private readonly lattice = new Lattice();
  private readonly byScore = new ScoreGradient();
  /** The places in `state` of the features that have a gradient. */
  private touched = new Int32Array(1024);
  private touchedCount = 0;

  constructor(
    private readonly initial: Float32Array,
    private readonly options: OnlineOptions,
  ) {
    const state = (this.state = new Float32Array(STRIDE * initial.length));
    const { squares } = options;
    for (let id = 0; id < initial.length; id++) {
      state[STRIDE * id] = initial[id];
      if (squares) state[STRIDE * id + SQUARES] = squares[id];
    }
  }

  addWeightsTo(sums: Float32Array, share: number): void {
    const { state } = this;
    for (let id = 0; id < sums.length; id++) sums[id] += state[STRIDE * id] * share;
  }

  saveSquares(into: Float32Array): void {
    const { state } = this;
    for (let id = 0; id < into.length; id++) into[id] = state[STRIDE * id + SQUARES];
  }

  /** `salt` picks the features to drop. Returns the loss before the update. */
  step({ widths, nodes, measures, edges, biases, allowed }: LatticeSequence, salt: number): number {
    const { lattice, byScore, kept } = this;
    const dropped = Math.round(256 * this.options.dropout);
    kept.fill(nodes, salt, dropped);
    lattice.reset(widths);
    const nodeCount = nodes.starts.length - 1;
    const edgeCount = edges.starts.length - 1;
    if (biases) lattice.nodeScores.set(biases);
    this.score(kept, nodeCount, 256 / (256 - dropped), lattice.nodeScores);
    if (measures) this.score(measures, nodeCount, 1, lattice.nodeScores);
    this.score(edges, edgeCount, 1, lattice.edgeScores);
    const loss = byScore.compute(lattice, allowed);
    const size = entryCount(nodes) + entryCount(measures) + entryCount(edges);
    if (this.touched.length <= size) this.touched = new Int32Array(2 * size);
    this.collect(kept, nodeCount, byScore.nodes);
    if (measures) this.collect(measures, nodeCount, byScore.nodes);
    this.collect(edges, edgeCount, byScore.edges);
    this.update();
    return loss;
  }

  private score(
    { starts, ids, values }: FeatureRows,
    rows: number,
    scale: number,
    scores: Float64Array,
  ): void {
    const { state } = this;
    for (let row = 0, k = starts[0]; row < rows; row++) {
      const end = starts[row + 1];
      let sum = 0;
      if (values) for (; k < end; k++) sum += state[Math.imul(STRIDE, ids[k])] * values[k];
      else for (; k < end; k++) sum += state[Math.imul(STRIDE, ids[k])];
      scores[row] += sum * scale;
    }
  }

  private collect({ starts, ids, values }: FeatureRows, rows: number, byRow: Float64Array): void {
    const { state, touched } = this;
    let count = this.touchedCount;
    for (let row = 0; row < rows; row++) {
      const slope = byRow[row];
      if (Math.abs(slope) < NEGLIGIBLE) continue;
      for (let k = starts[row], end = starts[row + 1]; k < end; k++) {
        const at = (touched[count] = Math.imul(STRIDE, ids[k]));
        const before = state[at + SLOPE];
        state[at + SLOPE] = before + (values !== undefined ? slope * values[k] : slope);
        count += +(before === 0);
      }
    }
    this.touchedCount = count;
  }

  private update(): void {
    const { state, initial, touched, touchedCount } = this;
    const { rate, damping, l1, l2 } = this.options;
    const isPenalised = l1 > 0 || l2 > 0;
    for (let i = 0; i < touchedCount; i++) {
      const at = touched[i];
      const slope = state[at + SLOPE];
      state[at + SLOPE] = 0;
      const size = rate / Math.sqrt((state[at + SQUARES] += slope * slope) + damping + 1e-12);
      state[at] -= size * slope;
      if (!isPenalised || slope === 0) continue;
      const offset = state[at] - initial[at / STRIDE];
      const shrunk = Math.max(0, Math.abs(offset) - size * l1) / (1 + size * l2);
      state[at] = initial[at / STRIDE] + Math.sign(offset) * shrunk;
    }
    this.touchedCount = 0;
  }
}
