import { trainGlosser } from '@glosskit/glosser';
import { englishWords } from '@glosskit/glosser/english-words';
import { trainGlosserInThreads } from '@glosskit/glosser/node';
import { readSample } from './helpers.js';

const corpus = readSample('train.txt');
const dictionary = [{ forms: ['örs'], glosses: ['anvil'] }];

test('the model is the same, byte for byte, for any number of threads', async () => {
  const options = { englishWords, dictionary, seed: 7 };
  const alone = await trainGlosser(corpus, options);
  const helped = await trainGlosserInThreads(corpus, { ...options, threads: 3 });
  expect(Buffer.compare(helped.save(), alone.save())).toBe(0);
});

test('training in threads can be stopped while they work', async () => {
  const controller = new AbortController();
  const training = trainGlosserInThreads(corpus, {
    threads: 2,
    signal: controller.signal,
    onProgress: ({ stage }) => void (stage === 'Preparing examples' && controller.abort()),
  });
  await expect(training).rejects.toMatchObject({ name: 'AbortError' });
});

test.each([0, 1.5, NaN])('%d threads are refused', async (threads) => {
  await expect(trainGlosserInThreads(corpus, { threads })).rejects.toMatchObject({
    code: 'invalid-option',
  });
});
