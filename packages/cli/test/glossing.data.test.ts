import { cliSandbox } from '#test/cli';
import { dataPath, dataTest } from '#test/data';

const { run } = cliSandbox();

dataTest.each([
  ['Gitksan/git', 2, 0.57, 0.46],
  ['Lezgi/lez', 2, 0.885, 0.85],
  ['Natugu/ntu', 1, undefined, 0.9],
])('%s, trained on track %i, keeps its dev accuracy', (language, track, segmented, raw) => {
  const file = (name: string) => dataPath(`data/sigmorphon2023/data/${language}-${name}`);
  expect(run(['train', file(`train-track${track}-uncovered`), '-o', 'model']).status).toBe(0);
  const accuracyOn = (input: number) => {
    const text = file(`dev-track${input}-covered`);
    const glossed = run(['gloss', text, '-m', 'model', '--min-confidence', '0']).stdout;
    const gold = file(`dev-track${input}-uncovered`);
    return JSON.parse(run(['evaluate', '-', '--gold', gold, '--json'], glossed).stdout)
      .wordAccuracy;
  };
  expect(accuracyOn(1)).toBeGreaterThan(raw);
  if (segmented) expect(accuracyOn(2)).toBeGreaterThan(segmented);
});
