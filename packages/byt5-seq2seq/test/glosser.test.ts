import { openSeq2Seq, openSeq2SeqGlosser, type Seq2SeqOptions } from '@glosskit/byt5-seq2seq';
import {
  covered,
  formatTiers,
  parseTiers,
  type Problem,
  type Sentence,
} from '@glosskit/igt-format';
import { sigmorphon } from '@glosskit/igt-format/sigmorphon';
import { fixturePath, readFixture } from '#test/data';
import { expectStreamsAndCopies } from '#test/glossers';

const folder = fixturePath('neural/byt5');
const onCpu = { device: 'cpu', threads: 1 } as const;
const gold = sigmorphon.read(readFixture('neural/glossed.txt')).sentences;
const unglossed = gold.map((sentence) => covered(sentence));
const pytorch: { ids: number[]; output: number[] }[] = JSON.parse(
  readFixture('neural/byt5-pytorch.json'),
);
const model = await openSeq2Seq(folder, onCpu);
afterAll(() => model.dispose());

const glossLine = (sentence: Sentence) => formatTiers(sentence).gloss;
async function gloss(sentences: Sentence[], options: Seq2SeqOptions = {}) {
  const glosser = await openSeq2SeqGlosser(folder, { ...onCpu, ...options });
  return glosser.gloss(sentences, { minConfidence: 0 }).finally(() => glosser.dispose());
}

test('greedy decoding writes what "generate" does, while rows finish at different times', async () => {
  const generated = await model.generate(pytorch.map(({ ids }) => ({ ids, maxLength: 64 })));
  expect(generated.map(({ ids }) => ids)).toEqual(pytorch.map(({ output }) => output));
  expect(new Set(generated.map(({ ids }) => ids.length)).size).toBeGreaterThan(3);
});

test('a beam search gives the same alone as in a batch, with the probability of its own output', async () => {
  const requests = ['ev', 'okul-A gel', 'kitap-lAr gör-DI'].map((text) => ({
    ids: model.codec.encode(text),
    maxLength: 40,
  }));
  const together = await model.generate(requests, { beams: 4 });
  for (const [i, request] of requests.entries()) {
    const [alone] = await model.generate([request], { beams: 4 });
    expect(alone.ids).toEqual(together[i].ids);
    const only = (at: number) => ({
      after: (id: number) => (id === alone.ids[at] ? only(at + 1) : undefined),
      adjust() {},
    });
    const [forced] = await model.generate([{ ...request, constraint: only(0) }]);
    expect(together[i].logProbabilities).toEqual(
      forced.logProbabilities.map((p) => expect.closeTo(p, 3)),
    );
  }
});

test('stops at the length limit, or when aborted', async () => {
  const request = { ids: pytorch[0].ids, maxLength: 3 };
  expect(await model.generate([request])).toMatchObject([
    { ids: pytorch[0].output.slice(0, 3), finished: false },
  ]);
  const controller = new AbortController();
  const running = model.generate([{ ...request, maxLength: 64 }], { signal: controller.signal });
  setImmediate(() => setImmediate(() => controller.abort()));
  await expect(running).rejects.toMatchObject({ name: 'AbortError' });
});

test.each([{}, { beams: 3 }, { constrain: false }])(
  'glosses what it learnt with %j',
  async (options) => {
    const glossed = await gloss(unglossed, options);
    expect(glossed.map(glossLine)).toEqual(gold.map(glossLine));
    expect(glossed[0].words[0].morphs[0]).toMatchObject({
      origin: 'model',
      confidence: expect.closeTo(1, 0),
    });
  },
);

test("keeps a person's gloss", async () => {
  const [glossed] = await gloss([
    parseTiers({ ...formatTiers(gold[0]), gloss: 'dwelling-*** ***' }),
  ]);
  expect(glossLine(glossed)).toBe('dwelling-PL big');
});

test('gives every morph of an overlong sentence a gloss; without the constraint it reports', async () => {
  const segmentation = 'ev-lAr-DA okul '.repeat(60);
  const long = { ...parseTiers({ text: segmentation, segmentation }), line: 7 };
  const problems: Problem[] = [];
  const onProblem = (problem: Problem) => problems.push(problem);
  const glossesOf = ([{ words }]: Sentence[]) =>
    words.flatMap(({ morphs }) => morphs.map((m) => m.gloss));

  const constrained = glossesOf(await gloss([long], { onProblem }));
  expect(constrained.filter((each) => each && each !== '???')).toHaveLength(240);
  expect(problems).toEqual([]);
  expect(new Set(glossesOf(await gloss([long], { onProblem, constrain: false })))).toEqual(
    new Set(['???']),
  );
  expect(problems).toMatchObject([1, 2].map(() => ({ code: 'misaligned-output', line: 7 })));
});

test('refuses an unknown language and a search without beams', async () => {
  await expect(gloss([], { language: 'Tsez' })).rejects.toMatchObject({
    option: 'language',
    candidates: ['Turkish'],
  });
  await expect(gloss(unglossed, { beams: 0 })).rejects.toMatchObject({ code: 'invalid-option' });
});

test('streams, and shares no object with its input', async () => {
  const glosser = await openSeq2SeqGlosser(folder, onCpu);
  await expectStreamsAndCopies(glosser, [...unglossed.slice(0, 4), gold[0]]);
  await glosser.dispose();
});
