import { fixturePath, readFixture } from '#test/data';
import { labelsOf } from '../../../tools/test/released-neural.js';

test('the model folders of version 0.1.0 give the labels that they gave in it', async () => {
  const released: Record<string, [string, number][]> = JSON.parse(
    readFixture('neural/released.json'),
  );
  const found = await labelsOf(fixturePath('neural'));
  expect(Object.keys(released)).toEqual(Object.keys(found));
  for (const [name, labels] of Object.entries(released)) {
    // 8-bit products round differently on different processors.
    const digits = name.endsWith('Int8') ? 1 : 3;
    expect(found[name]).toEqual(labels.map(([label, p]) => [label, expect.closeTo(p, digits)]));
  }
});
