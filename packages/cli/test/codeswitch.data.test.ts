import { cliSandbox } from '#test/cli';
import { dataPath, dataTest } from '#test/data';

const sandbox = cliSandbox();
const split = (name: string) => dataPath(`data/gua-spa-2023/gua_spa_${name}.txt`);

// The corpus is large enough to be trained on two threads.
dataTest('the default tagger keeps its dev scores on GUA-SPA', () => {
  const run = (...args: string[]) => sandbox.run(['codeswitch', ...args]);
  expect(run('train', split('train'), '-o', 'model').status).toBe(0);
  run('tag', split('dev'), '-m', 'model', '-o', 'tagged.txt');
  const scores = JSON.parse(
    run('evaluate', 'tagged.txt', '--gold', split('dev_gold'), '--json').stdout,
  );
  expect(scores.languageId.f1).toBeGreaterThan(0.9389);
  expect(scores.namedEntities.f1).toBeGreaterThan(0.7059);
  expect(scores.codeClass.f1).toBeGreaterThan(0.5564);
});
