import { BYTE_CODEC, subwordCodec, type Codec } from '@glosskit/byt5-seq2seq';
import { parseWord } from '@glosskit/igt-format';
import fc from 'fast-check';
import { glossConstraints } from '../src/constraint.js';
import { align, glossesOf, withRepair } from '../src/output.js';
import { search } from '../src/search.js';

const END = 1;
const settings = { startId: 0, endId: END };
const wordsOf = (segmentation: string) =>
  segmentation.split(' ').map((token) => parseWord(token, token));

/** A decoder that keeps each slot's history as the real one keeps its cache. */
function decoderOf(
  rows: number,
  beams: number,
  logitsAfter: (history: number[], row: number) => number[],
) {
  const state = Array.from({ length: rows }, (_, row) => ({
    row,
    slots: Array.from({ length: beams }, (): number[] => []),
  }));
  return {
    async step(tokens: Int32Array) {
      const logits = state.flatMap(({ row, slots }, r) =>
        slots.map(
          (history, slot) => (history.push(tokens[r * beams + slot]), logitsAfter(history, row)),
        ),
      );
      return {
        data: Float32Array.from(logits.flat()),
        dims: [state.length, beams, logits[0].length],
      };
    },
    copyBeam: (r: number, from: number, to: number) =>
      void (state[r].slots[to] = [...state[r].slots[from]]),
    dropRow(r: number) {
      state[r] = state[state.length - 1];
      state.pop();
    },
  };
}

const noise = (seed: number, size: number) => (history: number[], row: number) => {
  let state = history.reduce((hash, id) => Math.imul(hash ^ id, 16777619), seed + row);
  return Array.from(
    { length: size },
    () => (state = (Math.imul(state, 1664525) + 1013904223) | 0) / 2 ** 29,
  );
};

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

test('a wide beam finds the output that enumeration does, for each row of a batch', async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer(), async (seed) => {
      const logitsAfter = noise(seed, 3);
      const best = (history: number[], row: number): number => {
        const logits = logitsAfter(history, row);
        const total = Math.log(sum(logits.map(Math.exp)));
        const rest = (id: number) =>
          id === END ? 0 : history.length < 4 ? best([...history, id], row) : -Infinity;
        return Math.max(...logits.map((logit, id) => logit - total + rest(id)));
      };
      const requests = [0, 1, 2].map(() => ({ ids: [], maxLength: 4 }));
      const results = await search(decoderOf(3, 24, logitsAfter), requests, {
        ...settings,
        beams: 24,
      });
      results.forEach(({ logProbabilities }, row) =>
        expect(sum(logProbabilities)).toBeCloseTo(best([0], row), 4),
      );
    }),
    { numRuns: 25 },
  );
});

const PIECES = ['▁', '-', 'a', '▁a', 'a-b', '-PL', '▁-', 'é▁', '<0xC3>', '<0xA9>', '<0x80>', '\n'];
const subwords = subwordCodec({
  tokenize: () => [],
  special: { before: [], after: [END], unknown: 2 },
  vocabulary: () => [undefined, undefined, undefined, ...PIECES],
});

test.each<[string, Codec, number]>([
  ['bytes', BYTE_CODEC, 384],
  ['subwords', subwords, 16],
])(
  'in %s, even noise is constrained to valid UTF-8 and one gloss a morph',
  async (_, codec, size) => {
    const sentence = fc.array(fc.constantFrom('a', 'a-b', 'a=b-c', 'a-', '-'), {
      minLength: 1,
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(
        sentence,
        fc.integer(),
        fc.constantFrom(1, 3),
        async (tokens, seed, beams) => {
          const words = wordsOf(tokens.join(' '));
          const request = {
            ids: [],
            maxLength: Infinity,
            constraint: glossConstraints(codec, END, 6)(words),
          };
          const [result] = await search(decoderOf(1, beams, noise(seed, size)), [request], {
            ...settings,
            beams,
          });
          const bytes = result.ids.flatMap((id) => [...(codec.bytesOf(id) ?? [])]);
          expect(() =>
            new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.from(bytes)),
          ).not.toThrow();
          expect(align(words, glossesOf(result, codec), result.finished).problems).toEqual([]);
        },
      ),
      { numRuns: 40 },
    );
  },
);

test('a gloss that the model ends with the wrong mark still ends there', async () => {
  const wanted = BYTE_CODEC.encode('go PST');
  const logitsAfter = (history: number[]) =>
    Array.from({ length: 259 }, (_, id) =>
      id === wanted[history.length - 1] ? 9 : id === 100 ? 2 : 0,
    );
  const constraint = glossConstraints(BYTE_CODEC, END, 9)(wordsOf('a-b'));
  const [{ ids }] = await search(
    decoderOf(1, 1, logitsAfter),
    [{ ids: [], maxLength: 99, constraint }],
    {
      ...settings,
      beams: 1,
    },
  );
  expect(BYTE_CODEC.decode(ids)).toBe('go-PST');
});

describe('unconstrained output', () => {
  function read(line: string, segmentation: string, finished = true) {
    const ids = BYTE_CODEC.encode(line);
    const output = glossesOf(
      { ids, logProbabilities: ids.map(() => Math.log(0.5)), finished },
      BYTE_CODEC,
    );
    const words = wordsOf(segmentation);
    return align(words, withRepair(output, words.length), finished);
  }

  test("has the probability of each gloss's bytes and of its end", () => {
    expect(read('a-bc', 'x-y').glosses).toEqual([
      [
        { gloss: 'a', confidence: expect.closeTo(0.25) },
        { gloss: 'bc', confidence: expect.closeTo(0.125) },
      ],
    ]);
  });

  test.each([
    ['go-PST', 'x-y z', true, [false, false]],
    ['go here', 'x-y z', true, [false, true]],
    ['go- here', 'x-y z', true, [false, true]],
    ['go-PST he', 'x-y z', false, [false, false]],
  ])('"%s" for "%s" is reported and not shifted', (line, segmentation, finished, kept) => {
    const { glosses, problems } = read(line, segmentation, finished);
    expect(glosses.map(Boolean)).toEqual(kept);
    expect(problems).toMatchObject([{ code: 'misaligned-output' }]);
  });

  test('has its punctuation detached only where that makes it align', () => {
    const lines = ['x y .', 'x y'].map((words) => read('go etc.', words).glosses.flat());
    expect(lines.map((line) => line.map((each) => each?.gloss))).toEqual([
      ['go', 'etc', '.'],
      ['go', 'etc.'],
    ]);
  });
});
