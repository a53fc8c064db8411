/** Every way to pick one entry from each list. */
export const product = <T>(lists: readonly (readonly T[])[]): T[][] =>
  lists.reduce<T[][]>(
    (paths, list) => paths.flatMap((path) => list.map((entry) => [...path, entry])),
    [[]],
  );

export const sum = (values: readonly number[]) => values.reduce((a, b) => a + b, 0);

export const range = (length: number) => Array.from({ length }, (_, index) => index);

export function logSumExp(scores: readonly number[]) {
  const largest = Math.max(...scores);
  if (largest === -Infinity) return largest;
  return largest + Math.log(sum(scores.map((score) => Math.exp(score - largest))));
}

/** The derivative of `f` by one coordinate, by central differences. */
export function slopeOf(f: (point: Float64Array) => number, point: Float64Array, index: number) {
  const at = (shift: number) => f(point.with(index, point[index] + shift));
  return (at(1e-4) - at(-1e-4)) / 2e-4;
}

export function expectAllClose(actual: ArrayLike<number>, expected: number[], digits: number) {
  expect(Array.from(actual)).toEqual(expected.map((value) => expect.closeTo(value, digits)));
}
