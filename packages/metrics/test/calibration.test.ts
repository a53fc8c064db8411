import { accuracyByCoverage, expectedCalibrationError } from '@glosskit/metrics';

const outcomes = (confidence: number, right: number, wrong: number) =>
  Array.from({ length: right + wrong }, (_, i) => ({ confidence, correct: i < right }));

test('a calibrated model has no error', () => {
  expect(expectedCalibrationError([...outcomes(0.75, 3, 1), ...outcomes(1, 2, 0)])).toBe(0);
});

test('errors in opposite directions add up, weighted by their bins', () => {
  const both = [...outcomes(0.95, 3, 3), ...outcomes(0.25, 2, 0)];
  expect(expectedCalibrationError(both)).toBeCloseTo((6 * 0.45 + 2 * 0.75) / 8, 12);
});

test('the coverage curve keeps equal confidences together and ends at full coverage', () => {
  expect(accuracyByCoverage([...outcomes(0.4, 1, 3), ...outcomes(0.9, 4, 0)])).toEqual([
    { threshold: 0.9, coverage: 0.5, accuracy: 1 },
    { threshold: 0.4, coverage: 1, accuracy: 5 / 8 },
  ]);
});

test('the curve has no more points than asked for', () => {
  const spread = Array.from({ length: 100 }, (_, i) => ({ confidence: i / 100, correct: i >= 50 }));
  const curve = accuracyByCoverage(spread, 4);
  expect(curve.map(({ coverage }) => coverage)).toEqual([0.25, 0.5, 0.75, 1]);
  expect(curve.map(({ accuracy }) => accuracy)).toEqual([1, 1, 2 / 3, 0.5]);
});
