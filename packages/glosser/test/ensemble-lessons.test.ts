import { loadGlosser, trainGlosser } from '@glosskit/glosser';
import { parseTiers } from '@glosskit/igt-format';
import { ensembleGlossers } from '@glosskit/igt-format/glossing';

test("a lesson during an ensemble's call reaches none of its members in that call", async () => {
  const glosser = await trainGlosser([
    parseTiers({ text: 'evler geldi', segmentation: 'ev-ler gel-di', gloss: 'house-PL come-PST' }),
  ]);
  const ensemble = ensembleGlossers([glosser, loadGlosser(glosser.save())]);
  const given = [parseTiers({ text: 'kelo', segmentation: 'kelo' })];
  const before = await ensemble.gloss(given);
  const during = ensemble.gloss(given);
  ensemble.learn?.(parseTiers({ text: 'kelo', segmentation: 'kelo', gloss: 'reach' }));
  expect(await during).toEqual(before);
  expect((await ensemble.gloss(given))[0].words[0].morphs[0].gloss).toBe('reach');
});
