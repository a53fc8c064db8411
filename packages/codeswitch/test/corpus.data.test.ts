import { goldLayers, learnScheme, readLabelledCorpus, writeCorpus } from '@glosskit/codeswitch';
import { dataTest, readData } from '#test/data';

dataTest('a bare es leaves 439 training sentences without code classes', () => {
  const { sentences } = readLabelledCorpus(readData('data/gua-spa-2023/gua_spa_train.txt'));
  const gold = goldLayers(sentences);
  expect(gold.filter(({ entity }) => entity)).toHaveLength(1140);
  expect(gold.filter(({ codeClass }) => !codeClass)).toHaveLength(439);
  expect(learnScheme(sentences).states).toHaveLength(14);
});

dataTest.each([
  ['data/gua-spa-2023/gua_spa_train.txt', 'es foreign gn mix ne other'],
  ['formats/conllu/qfn_fame-ud-test.conllu', 'en fr fy fy-nl nl other'],
  ['formats/conllu/kpv_ikdp-ud-test.conllu', '_ ru'],
])('%s gives its languages and writes back unchanged', (path, languages) => {
  const corpus = readLabelledCorpus(readData(path));
  expect(corpus.problems).toEqual([]);
  expect(learnScheme(corpus.sentences).labels.language.join(' ')).toBe(languages);
  expect(writeCorpus(corpus, corpus.sentences) === readData(path)).toBe(true);
});
