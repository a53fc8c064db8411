import { evaluate, readLabelledCorpus, trainTagger, withoutLabels } from '@glosskit/codeswitch';
import type { PresetName, Sentence } from '@glosskit/codeswitch';
import { dataTest, readData } from '#test/data';

const read = (path: string) => readLabelledCorpus(readData(path)).sentences;
const split = (name: string) => read(`data/gua-spa-2023/gua_spa_${name}.txt`);

async function f1s(preset: PresetName, train: Sentence[], gold: Sentence[]) {
  const tagger = await trainTagger(train, { preset });
  return Object.values(evaluate(await tagger.tag(gold.map(withoutLabels)), gold)).map(
    ({ f1 }) => f1,
  );
}

dataTest("the baseline reproduces the paper's 0.733, 0.495 and, nearly, 0.220", async () => {
  const scores = await f1s('baseline', split('train'), split('test_gold'));
  expect(scores.map((f1) => f1.toFixed(4))).toEqual(['0.7325', '0.4946', '0.2206']);
});

dataTest('the default model beats the baseline on Frisian and Dutch', async () => {
  const all = read('formats/conllu/qfn_fame-ud-test.conllu');
  const [train, gold] = [all.slice(0, 300), all.slice(300)];
  const [[ours], [baseline]] = [
    await f1s('default', train, gold),
    await f1s('baseline', train, gold),
  ];
  expect(ours).toBeGreaterThan(Math.max(0.85, baseline));
});
