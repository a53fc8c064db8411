const NONE = new Float64Array(0);

/**
 * A chain of positions, each with its own candidates, on buffers that are reused.
 *
 * Candidate `j` of position `t` is node `nodeStarts[t] + j`. The edge to it from candidate `i` of
 * the position before is `edgeStarts[t] + i * width(t) + j`. A score of `-Infinity` forbids.
 */
export class Lattice {
  length = 0;
  nodeStarts = new Int32Array(1);
  edgeStarts = new Int32Array(1);
  nodeScores = NONE;
  edgeScores = NONE;
  /** Set by {@link infer}. */
  nodeMarginals = NONE;
  edgeMarginals = NONE;
  private forward = NONE;

  get nodeCount(): number {
    return this.nodeStarts[this.length];
  }

  get edgeCount(): number {
    return this.edgeStarts[this.length];
  }

  width(position: number): number {
    return this.nodeStarts[position + 1] - this.nodeStarts[position];
  }

  /** Takes a new shape, given the number of candidates at each position, with all scores zero. */
  reset(widths: ArrayLike<number>): this {
    const length = (this.length = widths.length);
    if (this.nodeStarts.length <= length) {
      this.nodeStarts = new Int32Array(2 * length + 1);
      this.edgeStarts = new Int32Array(2 * length + 1);
    }
    for (let t = 0; t < length; t++) {
      this.nodeStarts[t + 1] = this.nodeStarts[t] + widths[t];
      this.edgeStarts[t + 1] = this.edgeStarts[t] + (t === 0 ? 0 : widths[t - 1] * widths[t]);
    }
    const { nodeCount, edgeCount } = this;
    if (this.nodeScores.length < nodeCount) {
      this.nodeScores = new Float64Array(2 * nodeCount);
      this.nodeMarginals = new Float64Array(2 * nodeCount);
      this.forward = new Float64Array(2 * nodeCount);
    }
    if (this.edgeScores.length < edgeCount) {
      this.edgeScores = new Float64Array(2 * edgeCount);
      this.edgeMarginals = new Float64Array(2 * edgeCount);
    }
    this.nodeScores.fill(0, 0, nodeCount);
    this.edgeScores.fill(0, 0, edgeCount);
    return this;
  }

  /**
   * Computes the marginals, over the paths through `allowed` nodes if given, and returns log Z.
   * With no possible path it returns `-Infinity`, and the marginals are zero.
   */
  infer(allowed?: Uint8Array): number {
    const logPartition = this.runForward(allowed);
    this.nodeMarginals.fill(0, 0, this.nodeCount);
    if (logPartition === -Infinity) this.edgeMarginals.fill(0, 0, this.edgeCount);
    else if (this.length > 0) this.runBackward(logPartition);
    return logPartition;
  }

  /**
   * Stays in log space, so that no range of scores underflows. It leaves in `edgeMarginals` each
   * edge's probability given its target, from which the backward pass needs no exponentials.
   */
  private runForward(allowed?: Uint8Array): number {
    const { nodeStarts, edgeStarts, nodeScores, edgeScores, edgeMarginals, forward } = this;
    for (let t = 0; t < this.length; t++) {
      const start = nodeStarts[t];
      const width = nodeStarts[t + 1] - start;
      const previous = t === 0 ? start : nodeStarts[t - 1];
      for (let j = 0; j < width; j++) {
        const first = edgeStarts[t] + j;
        let best = t === 0 ? 0 : -Infinity;
        if (allowed?.[start + j] === 0) best = -Infinity;
        else {
          for (let i = previous, edge = first; i < start; i++, edge += width) {
            const score = forward[i] + edgeScores[edge];
            if (score > best) best = score;
          }
        }
        let total = 0;
        for (let i = previous, edge = first; i < start; i++, edge += width) {
          const gap = best === -Infinity ? best : forward[i] + edgeScores[edge] - best;
          total += edgeMarginals[edge] = gap === 0 ? 1 : gap < -40 ? 0 : Math.exp(gap);
        }
        if (total > 1) {
          for (let i = previous, edge = first; i < start; i++, edge += width) {
            edgeMarginals[edge] /= total;
          }
          best += Math.log(total);
        }
        forward[start + j] = best + nodeScores[start + j];
      }
    }
    return this.length === 0 ? 0 : this.logSumAtEnd();
  }

  private logSumAtEnd(): number {
    const { forward, nodeCount } = this;
    const first = this.nodeStarts[this.length - 1];
    let best = -Infinity;
    for (let node = first; node < nodeCount; node++) best = Math.max(best, forward[node]);
    if (best === -Infinity) return best;
    let total = 0;
    for (let node = first; node < nodeCount; node++) total += Math.exp(forward[node] - best);
    return best + Math.log(total);
  }

  private runBackward(logPartition: number): void {
    const { nodeStarts, edgeStarts, nodeMarginals, edgeMarginals, forward } = this;
    for (let node = nodeStarts[this.length - 1]; node < this.nodeCount; node++) {
      nodeMarginals[node] = Math.exp(forward[node] - logPartition);
    }
    for (let t = this.length - 1; t > 0; t--) {
      const start = nodeStarts[t];
      const end = nodeStarts[t + 1];
      let edge = edgeStarts[t];
      for (let i = nodeStarts[t - 1]; i < start; i++) {
        let total = 0;
        for (let j = start; j < end; j++) total += edgeMarginals[edge++] *= nodeMarginals[j];
        nodeMarginals[i] = total;
      }
    }
  }
}
