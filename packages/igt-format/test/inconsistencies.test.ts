import { findInconsistencies, parseTiers } from '@glosskit/igt-format';

const uses = (count: number, segmentation: string, gloss: string, translation?: string) =>
  Array.from({ length: count }, () =>
    parseTiers({ text: segmentation, segmentation, gloss, translation }),
  );
const found = (...groups: ReturnType<typeof uses>[]) =>
  findInconsistencies(groups.flat()).map(({ code, gloss, usual }) => `${code} ${gloss} ${usual}`);

test('two spellings of a standard label are reported once, on any morphs', () => {
  expect(found(uses(2, 'a-b', 'go-PST.3SG'), uses(1, 'a-c', 'go-PAST'))).toEqual([
    'variant-gloss PAST PST',
  ]);
  expect(found(uses(40, 'a-b', 'go-PST'), uses(1, 'a-b', 'go-PAST'))).toHaveLength(1);
});

test.each([
  ['FOC', 'FOCUS'],
  ['3SG', '3.sg'],
  ['go.out', 'go_out'],
  ['PROX', 'PRO\u03a7'],
])('%s beside %s on one morph is a variant', (usual, odd) => {
  expect(found(uses(2, 'a', usual), uses(1, 'a', odd))).toEqual([`variant-gloss ${odd} ${usual}`]);
});

test.each([
  ['PFV', 'IPFV'],
  ['GEN1', 'GEN2'],
  ['DEM.IPL', 'DEM.IIPL'],
  ['1MINI', '1MINII'],
  ['PL', 'PPL'],
  ['é', 'e\u0301'],
])('%s beside %s is not', (usual, other) => {
  expect(found(uses(2, 'a', usual), uses(1, 'a', other))).toEqual([]);
});

describe('a gloss given once to a common morph', () => {
  const common = uses(40, 'a-lar', 'go-PL');

  test('is reported', () => {
    expect(found(common, uses(1, 'a-lar', 'go-DAT'))).toEqual(['rare-gloss DAT PL']);
  });

  test.each([
    ['the translation has it', uses(1, 'a-lar', 'horse-PL', 'Horses.')],
    ['it is on a stem that sounds like the suffix', uses(1, 'lar', 'salt')],
    ['the morph is ambiguous anyway', [...uses(9, 'a-lar', 'go-3PL'), ...uses(1, 'a-lar', 'go-X')]],
    ['it is ???', uses(1, 'a-lar', 'go-???')],
  ])('is not reported if %s', (_, other) => {
    expect(found(common, other)).toEqual([]);
  });
});
