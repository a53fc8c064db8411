import { readFileSync } from 'node:fs';
import { openSeq2Seq, openSeq2SeqGlosser } from '@glosskit/byt5-seq2seq';
import { fixturePath, readFixture } from '#test/data';
import { exportPath, exportTest, transformersJs } from '#test/hub';

const onCpu = { device: 'cpu', threads: 1 } as const;
const folder = fixturePath('neural/hub/t5');
const pytorch: { text: string; byBeams: Record<number, string> }[] = JSON.parse(
  readFixture('neural/hub/pytorch.json'),
).t5;

const LAYOUTS: [string, string[]][] = [
  ['a merged decoder', ['decoder_model_merged']],
  ['a decoder with past', ['decoder_model', 'decoder_with_past_model']],
  ['a decoder with no cache', ['decoder_model']],
];

/** Some of a folder's files, with its graphs renamed. */
function filesOf(
  path: string,
  others: string[],
  decoders: string[],
  rename = (stem: string) => stem,
) {
  const graphs = ['encoder_model', ...decoders].map((stem) => [
    `${rename(stem)}.onnx`,
    `${stem}.onnx`,
  ]);
  const names = [...['config.json', ...others].map((name) => [name, name]), ...graphs];
  return Object.fromEntries(names.map(([to, from]) => [to, readFileSync(`${path}/${from}`)]));
}

test.each(LAYOUTS)('%s writes what PyTorch does, greedily and with beams', async (_, decoders) => {
  const model = await openSeq2Seq(filesOf(folder, [], decoders), onCpu);
  const prompts = pytorch.map(({ text }) => text);
  for (const beams of [1, 2, 3]) {
    const written = await model.generateText(prompts, { beams, lengthPenalty: 1, maxLength: 30 });
    expect(written).toEqual(pytorch.map(({ byBeams }) => byBeams[beams]));
  }
  await model.dispose();
});

test('the outputs to compare depend on the search, and end at different times', () => {
  expect(pytorch.some(({ byBeams }) => byBeams[1] !== byBeams[3])).toBe(true);
  expect(new Set(pytorch.map(({ byBeams }) => byBeams[1].length)).size).toBeGreaterThan(2);
});

test("the names of Transformers.js's quantized graphs are found", async () => {
  const files = filesOf(folder, [], LAYOUTS[0][1], (stem) => `onnx/${stem}_quantized`);
  const model = await openSeq2Seq(files, onCpu);
  expect(model.precision).toBe('int8');
  expect(await model.generateText([pytorch[0].text])).toEqual([pytorch[0].byBeams[1]]);
  await expect(model.generateText(['a'.repeat(5000)])).rejects.toMatchObject({ code: 'too-large' });
});

test('to gloss, a model that others trained needs a preset', async () => {
  await expect(openSeq2SeqGlosser(folder, onCpu)).rejects.toMatchObject({
    option: 'preset',
    candidates: ['glosslm', 'polygloss'],
  });
});

exportTest('google-t5/t5-small writes what Transformers.js does, in each layout', async () => {
  const path = exportPath('t5-small');
  const texts = [
    'translate English to German: The house is wonderful.',
    "translate English to French: I don't know where the children went, but they'll be back.",
    'translate English to Romanian: Good night!',
    'cola sentence: The course is jumping well.',
    'summarize: Linguists gloss each morph of a text by hand. It takes years, so many texts are never glossed.',
  ];
  const theirs = transformersJs<{ generated_text: string }[]>('text2text-generation', path, {
    texts,
    options: { max_new_tokens: 64 },
  }).map(([{ generated_text: text }]) => text);
  expect(theirs[0]).toBe('Das Haus ist wunderbar.');
  const tokenizer = ['tokenizer.json', 'tokenizer_config.json'];
  for (const source of [
    () => path,
    ...LAYOUTS.slice(1).map(
      ([, d]) =>
        () =>
          filesOf(path, tokenizer, d),
    ),
  ]) {
    const model = await openSeq2Seq(source(), onCpu);
    expect(await model.generateText(texts, { maxLength: 64 })).toEqual(theirs);
    await model.dispose();
  }
});
