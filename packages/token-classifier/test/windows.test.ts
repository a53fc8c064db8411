import fc from 'fast-check';
import { toWindows } from '../src/windows.js';

const special = { before: [-1], after: [-2], unknown: -3 };

test('windows label every unit once, in order, and never exceed the limit', () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { maxLength: 80, size: 'max' });
  fc.assert(
    fc.property(
      sizes,
      fc.nat(300),
      fc.integer({ min: 16, max: 200 }),
      (units, words, maxTokens) => {
        const windows = toWindows(
          units.map((size, unit) => ({ ids: Array<number>(size).fill(unit), role: 1 })),
          { special, maxTokens },
          Array<number>(words).fill(-4),
        );
        const labelled = windows.flatMap(({ ids, starts, ends }) =>
          starts.map((start, i) => [...new Set(ids.slice(start, ends[i]))]),
        );
        expect(labelled).toEqual(units.map((_, unit) => [unit]));
        for (const { ids, roles } of windows) {
          expect(ids.length).toBeLessThanOrEqual(maxTokens);
          expect(roles).toHaveLength(ids.length);
        }
      },
    ),
  );
});

test('a window has context on both sides, and its own part of the translation', () => {
  const units = Array.from({ length: 100 }, (_, id) => ({ ids: [id], role: 1 }));
  const translation = Array.from({ length: 100 }, (_, i) => 1000 + i);
  const windows = toWindows(units, { special, maxTokens: 35 }, translation);
  expect(windows[1].ids.slice(1, 17)).toEqual(Array.from({ length: 16 }, (_, i) => 10 + i));
  expect(windows[1].ids[windows[1].starts[0]]).toBe(12);
  expect(windows[0].ids).toContain(1000);
  expect(windows.at(-1)?.ids).toContain(1099);
});
