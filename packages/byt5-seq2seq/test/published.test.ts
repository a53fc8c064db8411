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

const folder = fixturePath('neural/published');
const onCpu = { device: 'cpu', threads: 1 } as const;
const gold = sigmorphon.read(readFixture('neural/glossed.txt')).sentences.slice(0, 6);
const segmented = gold.map((sentence) => covered(sentence));
const raw = gold.map(({ text, translation }) => parseTiers({ text, translation }));
const pytorch: { ids: number[]; beams: number; output: number[] }[] = JSON.parse(
  readFixture('neural/published-pytorch.json'),
);

const open = (options: Seq2SeqOptions) =>
  openSeq2SeqGlosser(folder, { ...onCpu, language: 'Turkish', ...options });

async function tiersOf(sentences: Sentence[], options: Seq2SeqOptions) {
  const glosser = await open(options);
  return (await glosser.gloss(sentences).finally(() => glosser.dispose())).map(formatTiers);
}

test.each([2, 3])('a search with %i beams writes what "generate" does', async (beams) => {
  const cases = pytorch.filter((each) => each.beams === beams);
  const model = await openSeq2Seq(folder, onCpu);
  const requests = cases.map(({ ids }) => ({ ids, maxLength: 100 }));
  const generated = await model.generate(requests, { beams, lengthPenalty: 1 });
  expect(generated.map(({ ids }) => ids)).toEqual(cases.map(({ output }) => output));
  await model.dispose();
});

test.each<Seq2SeqOptions>([
  { preset: 'glosslm' },
  { preset: 'polygloss' },
  { preset: 'polygloss', constrain: false },
  { preset: 'polygloss', precision: 'fp16' },
])('%j glosses the segmented text that the model learnt', async (options) => {
  expect(await tiersOf(segmented, options)).toEqual(gold.map(formatTiers));
});

test.each([
  ['polygloss', 'Ali ev-A gel-DI', 'Ali house-DAT come-PST', 'Mehmet school-ACC ??? ???'],
  ['glosslm', 'Ali eve geldi', 'Ali house.DAT come.PST', '??? ??? ??? ???'],
] as const)('%s glosses raw text', async (preset, segmentation, gloss, misaligned) => {
  const problems: Problem[] = [];
  const tiers = await tiersOf(raw, { preset, onProblem: (problem) => problems.push(problem) });
  expect(tiers[1]).toMatchObject({ segmentation, gloss });
  expect(tiers.slice(0, 5).filter((each) => each.gloss?.includes('?'))).toEqual([]);
  // The corpus analyses the two written words "gördü mü" as one, and the model learnt that.
  expect(tiers[5].gloss).toBe(misaligned);
  expect(problems).toMatchObject([{ code: 'misaligned-output' }]);
});

test("gives the model's own lines, streams, and shares no object with its input", async () => {
  const glosser = await open({ preset: 'polygloss' });
  expect(await glosser.glossLines([raw[0], segmented[0], gold[0]])).toEqual([
    'house(ev)-PL(lAr) big(büyük)',
    'house-PL big',
    '',
  ]);
  await expectStreamsAndCopies(glosser, [raw[0], segmented[1], gold[2]]);
  await glosser.dispose();
});
