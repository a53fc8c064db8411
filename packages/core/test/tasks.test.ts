import { GlosskitError, Pacer, pauser, seededRandom, shuffleInPlace } from '@glosskit/core';

test('a loop of short tasks lets a timer abort it', async () => {
  const signal = AbortSignal.timeout(1);
  const loop = async () => {
    for (;;) await pauser(signal)();
  };
  await expect(loop()).rejects.toMatchObject({ name: 'TimeoutError' });
});

test('a stage reports its start and its end', async () => {
  const heard: number[] = [];
  await new Pacer({ onProgress: ({ done }) => heard.push(done) }).forEach(
    'work',
    [1, 2, 3],
    String,
  );
  expect([heard.at(0), heard.at(-1)]).toEqual([0, 3]);
});

test('a seed decides a shuffle', () => {
  const shuffled = (seed: number) => shuffleInPlace([...'abcdefgh'], seededRandom(seed)).join('');
  expect(shuffled(1)).toBe(shuffled(1));
  expect(shuffled(1)).not.toBe(shuffled(2));
});

test('an error survives JSON whole', () => {
  const problem = { code: 'c', message: 'm', remedy: 'r', line: 2, option: 'o', candidates: ['a'] };
  expect(JSON.parse(JSON.stringify(new GlosskitError(problem)))).toEqual(problem);
});
