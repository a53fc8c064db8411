import fc from 'fast-check';
import { Crf } from '@glosskit/crf';
import { expectAllClose, logSumExp, range, sum } from './brute-force.js';
import { agrees, ATTRIBUTES, choice, enumerate, items, real } from './fixed-cases.js';

const LABELS = ['A', 'B', 'C', 'D'];
const ROWS = LABELS.length + ATTRIBUTES.length;
const exactly = (length: number) => ({ minLength: length, maxLength: length });

const cases = fc
  .record({
    // At the larger scale, exponentials overflow.
    scale: fc.constantFrom(1, 1, 500),
    weights: fc.array(real(3), exactly(ROWS * LABELS.length)),
    forbidden: fc.array(fc.nat(24), { maxLength: 12 }),
    sequence: items(5),
    known: fc.option(fc.array(choice(LABELS), exactly(5)), { freq: 2, nil: undefined }),
  })
  .map(({ scale, weights, forbidden, sequence, known }) => {
    const model = Crf.fromData({
      version: 1,
      labels: LABELS,
      attributes: ATTRIBUTES,
      rowStarts: range(ROWS + 1).map((row) => row * LABELS.length),
      featureLabels: weights.map((_, feature) => feature % LABELS.length),
      weights: weights.map((weight) => weight * scale),
      forbidden,
    });
    const ends = [...LABELS, null];
    const rule = (from, to) => !forbidden.includes(ends.indexOf(from) * 5 + ends.indexOf(to));
    const allowed = known?.slice(0, sequence.length);
    const paths = enumerate(model, sequence, rule).filter((p) => agrees(p.path, allowed ?? []));
    const logPartition = logSumExp(paths.map(({ score }) => score));
    const probabilityOf = (choices, start = 0) =>
      sum(
        paths
          .filter(({ path }) => agrees(path, choices, start))
          .map(({ score }) => Math.exp(score - logPartition)),
      );
    return { model, sequence, allowed, paths, logPartition, probabilityOf };
  });
const possible = cases.filter(({ paths }) => paths.length > 0);

test('Viterbi finds a path with the best score', () => {
  fc.assert(
    fc.property(possible, ({ model, sequence, allowed, paths }) => {
      const tags = model.tag(sequence, allowed);
      const best = Math.max(...paths.map(({ score }) => score));
      expect(tags).toHaveLength(sequence.length);
      expect(paths.find(({ path }) => agrees(path, tags))?.score).toBeCloseTo(best, 8);
      expect(model.infer(sequence, allowed).best()).toEqual(tags);
    }),
    { numRuns: 300 },
  );
});

test('the partition and marginals are those of brute force', () => {
  fc.assert(
    fc.property(possible, ({ model, sequence, allowed, logPartition, probabilityOf }) => {
      const posterior = model.infer(sequence, allowed);
      expect(posterior.logPartition).toBeCloseTo(logPartition, 8);
      for (const t of range(sequence.length)) {
        const expected = LABELS.map((label) => probabilityOf([label], t));
        expectAllClose(posterior.marginals(t), expected, 9);
        expect(posterior.marginal(t, 'B')).toBeCloseTo(expected[1], 9);
      }
    }),
  );
});

test("a span's probability is that of the paths through it", () => {
  const spans = fc.array(choice(LABELS), { maxLength: 3 });
  fc.assert(
    fc.property(possible, fc.nat(2), spans, (c, start, span) => {
      fc.pre(start + span.length <= c.sequence.length);
      const probability = c.model.infer(c.sequence, c.allowed).spanProbability(start, span);
      expect(probability).toBeCloseTo(c.probabilityOf(span, start), 9);
    }),
  );
});

test('the n-best list holds the n likeliest paths, each once', () => {
  fc.assert(
    fc.property(possible, fc.integer({ min: 1, max: 8 }), (c, n) => {
      const list = c.model.infer(c.sequence, c.allowed).nBest(n);
      const all = c.paths.map(({ score }) => Math.exp(score - c.logPartition));
      const top = all.sort((a, b) => b - a).slice(0, n);
      expectAllClose(
        list.map((entry) => entry.probability),
        top,
        9,
      );
      expectAllClose(
        list.map((entry) => c.probabilityOf(entry.labels)),
        top,
        9,
      );
      expect(new Set(list.map((entry) => entry.labels.join())).size).toBe(top.length);
    }),
  );
});

test('a sequence with no allowed path is refused', () => {
  const impossible = cases.filter(({ paths }) => paths.length === 0);
  fc.assert(
    fc.property(impossible, ({ model, sequence, allowed }) => {
      expect(() => model.tag(sequence, allowed)).toThrow('No labelling');
      expect(() => model.infer(sequence, allowed)).toThrow('No labelling');
    }),
    { numRuns: 20 },
  );
});
