import { seededRandom } from '@glosskit/core';
import fc from 'fast-check';
import { minimize, type Objective } from '@glosskit/crf';
import { expectAllClose, range, sum } from './brute-force.js';

const rosenbrock: Objective = ([x, y], gradient) => {
  gradient[0] = -2 * (1 - x) - 400 * x * (y - x * x);
  gradient[1] = 200 * (y - x * x);
  return (1 - x) ** 2 + 100 * (y - x * x) ** 2;
};

function leastSquares(size: number, random: () => number): Objective {
  const rows = range(size + 3).map(() => range(size + 1).map(() => 2 * random() - 1));
  return (point, gradient) =>
    sum(
      rows.map((row) => {
        const error = sum(range(size).map((i) => row[i] * point[i])) - row[size];
        for (const i of range(size)) gradient[i] += 2 * error * row[i];
        return error * error;
      }),
    );
}

test("follows Rosenbrock's valley to its minimum", async () => {
  const { point, iterations, converged } = await minimize(rosenbrock, [-1.2, 1]);
  expectAllClose(point, [1, 1], 6);
  expect(iterations).toBeLessThan(60);
  expect(converged).toBe(true);
});

test('ends where no weight can improve, under any penalties and scales', async () => {
  const penalty = fc.constantFrom(0, 0.1, 1);
  const sizes = fc.integer({ min: 1, max: 19 });
  await fc.assert(
    fc.asyncProperty(fc.integer(), sizes, penalty, penalty, async (seed, size, l1, l2) => {
      const random = seededRandom(seed);
      const loss = leastSquares(size, random);
      const [start, scales] = range(2).map(() => range(size).map(() => 0.1 + random()));
      const { point } = await minimize(loss, start, { l1, l2, scales, tolerance: 0 });
      const gradient = new Float64Array(size);
      await loss(point, gradient);
      point.forEach((weight, i) => {
        const slope = gradient[i] + 2 * l2 * weight;
        if (weight === 0) expect(Math.abs(slope)).toBeLessThan(l1 + 1e-5);
        else expect(slope).toBeCloseTo(-l1 * Math.sign(weight), 5);
      });
    }),
  );
});

test('backs away from where the loss is not finite', async () => {
  const barrier: Objective = ([x], gradient) => {
    gradient[0] = 100 - 1 / x;
    return 100 * x - Math.log(x);
  };
  expectAllClose((await minimize(barrier, [0.5])).point, [0.01], 8);
  await expect(minimize(barrier, [-1])).rejects.toThrow('not finite');
});

test('says when it ran out of iterations', async () => {
  const objectives: number[] = [];
  const onProgress = ({ objective }) => objectives.push(objective);
  const result = await minimize(rosenbrock, [-1.2, 1], { maxIterations: 5, onProgress });
  expect(result).toMatchObject({ iterations: 5, converged: false, objective: objectives[4] });
  expect(objectives).toEqual(objectives.toSorted((a, b) => b - a));
});

test.each([[[1]], [[1, 0]], [[1, NaN]]])('refuses the scales %j', async (scales) => {
  await expect(minimize(rosenbrock, [0, 0], { scales })).rejects.toThrow('scales');
});
