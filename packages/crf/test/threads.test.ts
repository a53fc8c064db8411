import { KeyedItems, trainCrf } from '@glosskit/crf';
import { fitInThread, trainCrfInThreads } from '@glosskit/crf/node';
import { NAMES } from './names.js';

// Six threads leave some with no sequence.
test.each([1, 2, 6])('%i threads reach the same minimum, repeatably', async (threads) => {
  const data = [...NAMES, { items: [], labels: [] }];
  const alone = await trainCrf(data, { tolerance: 0 });
  const shared = await trainCrfInThreads(data, { tolerance: 0, threads });
  expect(shared.objective).toBeCloseTo(alone.objective, 9);
  const again = await trainCrfInThreads(data, { tolerance: 0, threads });
  expect(again.model.toData()).toEqual(shared.model.toData());
});

test('aborting and bad data reject', async () => {
  const controller = new AbortController();
  const onProgress = () => controller.abort(new Error('Stop'));
  const options = { threads: 2, signal: controller.signal, onProgress };
  await expect(trainCrfInThreads(NAMES, options)).rejects.toThrow('Stop');
  await expect(trainCrfInThreads([], { threads: 2 })).rejects.toThrow('no labels');
});

test('fitting on another thread gives the same weights, and can be aborted', async () => {
  const items = new KeyedItems();
  const labels = Array.from({ length: 5000 }, (_, item) => {
    for (let key = 0; key < 40; key++) items.add((item * key) % 97, 1);
    items.endItem();
    return ['AB'[item % 2]];
  });
  const train = async (options) =>
    (await items.train(labels, { maxIterations: 3, ...options })).model.toData();
  expect([...(await train({ fitter: fitInThread })).weights]).toEqual([
    ...(await train({})).weights,
  ]);
  const controller = new AbortController();
  const aborted = train({ fitter: fitInThread, signal: controller.signal });
  controller.abort(new Error('stopped'));
  await expect(aborted).rejects.toThrow('stopped');
});
