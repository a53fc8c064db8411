import { trainGlosser } from '@glosskit/glosser';
import { sigmorphon } from '@glosskit/igt-format/sigmorphon';
import { glossAccuracy } from '@glosskit/metrics';
import { dataTest, readData } from '#test/data';

const read = (file: string) =>
  sigmorphon.read(readData(`data/sigmorphon2023/data/${file}`)).sentences;

dataTest.each([
  ['Gitksan/git', 2, 0.57, 0.46],
  ['Lezgi/lez', 2, 0.885, 0.85],
  ['Natugu/ntu', 1, undefined, 0.9],
])('%s, trained on track %i, keeps its dev accuracy', async (language, track, segmented, raw) => {
  const glosser = await trainGlosser(read(`${language}-train-track${track}-uncovered`));
  const accuracyOn = async (input: number) => {
    const predicted = await glosser.gloss(read(`${language}-dev-track${input}-covered`), {
      minConfidence: 0,
    });
    return glossAccuracy(predicted, read(`${language}-dev-track${input}-uncovered`)).wordAccuracy;
  };
  expect(await accuracyOn(1)).toBeGreaterThan(raw);
  if (segmented) expect(await accuracyOn(2)).toBeGreaterThan(segmented);
});
