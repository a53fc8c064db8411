import { readLabelledCorpus } from '@glosskit/codeswitch';
import { covered } from '@glosskit/igt-format';
import { sigmorphon } from '@glosskit/igt-format/sigmorphon';
import { openGlosser, openTagger } from '@glosskit/token-classifier';
// The package's main entry needs sharp's downloaded binary.
import { BertTokenizer, XLMRobertaTokenizer } from '@xenova/transformers/src/tokenizers.js';
import { fixturePath, readFixture } from '#test/data';

const options = { device: 'cpu', threads: 1 } as const;

function counted(Tokenizer: typeof BertTokenizer, model: string) {
  const read = (name: string) => JSON.parse(readFixture(`neural/${model}/${name}.json`));
  const real = new Tokenizer(read('tokenizer'), read('tokenizer_config'));
  const calls: unknown[] = [];
  const tokenizer = (...args: Parameters<typeof real>) => (calls.push(args), real(...args));
  return { tokenizer, calls };
}

test("a caller's Transformers.js tokenizer gives the same tags", async () => {
  const { sentences } = readLabelledCorpus(readFixture('neural/jopara.txt'));
  const { tokenizer, calls } = counted(BertTokenizer, 'tagger');
  const own = await openTagger(fixturePath('neural/tagger'), options);
  const theirs = await openTagger(fixturePath('neural/tagger'), { ...options, tokenizer });
  expect(await theirs.score(sentences)).toEqual(await own.score(sentences));
  expect(calls.length).toBeGreaterThan(50);
});

test("a caller's Transformers.js tokenizer gives the same glosses", async () => {
  const sentences = sigmorphon
    .read(readFixture('neural/glossed.txt'))
    .sentences.map((s) => covered(s));
  const { tokenizer, calls } = counted(XLMRobertaTokenizer, 'glosser');
  const own = await openGlosser(fixturePath('neural/glosser'), options);
  const theirs = await openGlosser(fixturePath('neural/glosser'), { ...options, tokenizer });
  expect(await theirs.gloss(sentences)).toEqual(await own.gloss(sentences));
  expect(calls).toHaveLength(1 + sentences.length);
});

test("another model's tokenizer is refused", async () => {
  const { tokenizer } = counted(BertTokenizer, 'tagger');
  await expect(openGlosser(fixturePath('neural/glosser'), { tokenizer })).rejects.toMatchObject({
    code: 'wrong-tokenizer',
  });
});
