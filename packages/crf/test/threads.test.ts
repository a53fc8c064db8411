import { trainCrf } from '@glosskit/crf';
import { trainCrfInThreads } from '@glosskit/crf/node';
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
