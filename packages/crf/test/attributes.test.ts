import fc from 'fast-check';
import { trainCrf } from '@glosskit/crf';
import { range } from './brute-force.js';

const oneLabelEach = (attributes) =>
  attributes.map((attribute, id) => ({ items: [[attribute]], labels: [`L${id % 5}`] }));

async function expectKeptApart(attributes) {
  const data = oneLabelEach(attributes);
  const { model } = await trainCrf(data, { labels: ['other'], maxIterations: 2 });
  expect(model.toData().attributes).toEqual(attributes);
  expect(data.map(({ items }) => model.tag(items))).toEqual(data.map(({ labels }) => labels));
  expect(model.stateWeight('never seen', 'L0')).toBe(0);
}

test('any distinct strings and numbers stay distinct', async () => {
  const unit = fc.constantFrom('\0', 'a', 'ñ', '\ud83d', '\ude00', '1');
  const attribute = fc.oneof(fc.string({ unit }), fc.maxSafeInteger(), fc.nat(2));
  await fc.assert(fc.asyncProperty(fc.uniqueArray(attribute, { minLength: 1 }), expectKeptApart));
});

test('so do very long attributes, and enough to grow the table', async () => {
  const long = 'x'.repeat(200_000);
  await expectKeptApart([long, `${long}y`, ...range(20_000).map((id) => `w=${id}`)]);
});

test.each([undefined, null, NaN, true, {}, ['a'], ['a', '1']].map((value) => [value]))(
  'refuses %p as an attribute',
  async (attribute) => {
    await expect(trainCrf(oneLabelEach([attribute]))).rejects.toMatchObject({
      code: 'crf-invalid-input',
    });
  },
);

test('refuses words given where lists of attributes belong', async () => {
  const training = trainCrf([{ items: ['the', 'dog'], labels: ['DET', 'NOUN'] }]);
  await expect(training).rejects.toThrow('Item 1 is not an array');
});
