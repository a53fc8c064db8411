import fc from 'fast-check';
import { Lattice, likeliestSpans, nBest, viterbi } from '@glosskit/crf';
import { expectAllClose, logSumExp, product, range, sum } from './brute-force.js';
import { real } from './fixed-cases.js';

const score = fc.oneof({ weight: 8, arbitrary: real(4) }, fc.constant(-Infinity));
const exactly = (length: number) => ({ minLength: length, maxLength: length });

const cases = fc.record({
  widths: fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 5 }),
  // At the larger scale, exponentials overflow.
  scale: fc.constantFrom(1, 1, 500),
  nodes: fc.array(score, exactly(20)),
  edges: fc.array(score, exactly(64)),
  mask: fc.option(fc.array(fc.constantFrom(1, 1, 1, 0), exactly(20)), { nil: undefined }),
});

// One lattice serves every case, so that stale buffers would show.
const lattice = new Lattice();

function load({ widths, scale, nodes, edges }, mask?: number[]) {
  lattice.reset(widths);
  lattice.nodeScores.set(nodes.slice(0, lattice.nodeCount).map((value) => value * scale));
  lattice.edgeScores.set(edges.slice(0, lattice.edgeCount).map((value) => value * scale));
  const paths = product<number>(widths.map(range))
    .map((candidates) => {
      const onNodes = candidates.map((j, t) => sum(widths.slice(0, t)) + j);
      const onEdges = candidates
        .slice(1)
        .map((j, t) => lattice.edgeStarts[t + 1] + candidates[t] * widths[t + 1] + j);
      const score = scale * sum([...onNodes.map((n) => nodes[n]), ...onEdges.map((e) => edges[e])]);
      return { candidates, onNodes, onEdges, score };
    })
    .filter(({ score, onNodes }) => score > -Infinity && onNodes.every((n) => mask?.[n] !== 0));
  const logPartition = logSumExp(paths.map(({ score }) => score));
  const probability = (keep: (path: (typeof paths)[number]) => boolean) =>
    sum(paths.filter(keep).map(({ score }) => Math.exp(score - logPartition)));
  return { paths, logPartition, probability };
}

test('the partition and marginals are those of brute force', () => {
  fc.assert(
    fc.property(cases, (sample) => {
      const { logPartition, probability } = load(sample, sample.mask);
      expect(lattice.infer(sample.mask && Uint8Array.from(sample.mask))).toBeCloseTo(
        logPartition,
        8,
      );
      const { nodeCount, edgeCount, nodeMarginals, edgeMarginals } = lattice;
      const nodes = range(nodeCount).map((n) => probability((path) => path.onNodes.includes(n)));
      const edges = range(edgeCount).map((e) => probability((path) => path.onEdges.includes(e)));
      expectAllClose(nodeMarginals.subarray(0, nodeCount), nodes, 9);
      expectAllClose(edgeMarginals.subarray(0, edgeCount), edges, 9);
    }),
    { numRuns: 200 },
  );
});

test('Viterbi and n-best give the best paths, each once', () => {
  fc.assert(
    fc.property(cases, fc.integer({ min: 1, max: 10 }), (sample, n) => {
      const scores = new Map(load(sample).paths.map((p) => [p.candidates.join(), p.score]));
      const top = [...scores.values()].sort((a, b) => b - a).slice(0, n);
      const found = nBest(lattice, n);
      expectAllClose(
        found.map((path) => path.score),
        top,
        8,
      );
      expectAllClose(
        found.map((path) => scores.get(path.candidates.join()) ?? NaN),
        top,
        8,
      );
      expect(new Set(found.map((path) => path.candidates.join())).size).toBe(top.length);
      expect(viterbi(lattice)?.score).toBe(found[0]?.score);
    }),
    { numRuns: 200 },
  );
});

test('the likeliest spans are those of brute force', () => {
  fc.assert(
    fc.property(cases, fc.nat(2), fc.integer({ min: 1, max: 3 }), (sample, from, length) => {
      const to = from + length;
      fc.pre(to <= sample.widths.length && sample.scale === 1);
      const { probability } = load(sample, sample.mask);
      lattice.infer(sample.mask && Uint8Array.from(sample.mask));
      const ofSpan = (span: number[]) =>
        probability(({ candidates }) => span.every((j, t) => candidates[from + t] === j));
      const all = product(sample.widths.slice(from, to).map(range)).map(ofSpan);
      const top = all
        .filter((p) => p > 0)
        .sort((a, b) => b - a)
        .slice(0, 3);
      const found = likeliestSpans(lattice, from, to, 3);
      expectAllClose(
        found.map((span) => Math.exp(span.score)),
        top,
        9,
      );
      expectAllClose(
        found.map((span) => ofSpan(span.candidates)),
        top,
        9,
      );
    }),
  );
});
