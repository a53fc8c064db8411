import { BYTE_CODEC, encodeSeq2Seq, PAPER_PROMPT, repairPunctuation } from '@glosskit/byt5-seq2seq';
import { parseTiers, type Tiers } from '@glosskit/igt-format';
import fc from 'fast-check';
import { toPieces } from '../src/prompt.js';

const inLanguage = (language: string, tiers: Tiers) => ({
  ...parseTiers(tiers),
  metadata: { language },
});
const asText = (examples: { ids: number[]; target: number[] }[]) =>
  examples.map(({ ids, target }) => [ids, target].map((each) => BYTE_CODEC.decode(each)));

test('the byte tokenizer shifts UTF-8 by three and loses nothing', () => {
  expect(BYTE_CODEC.encode('ɛ-a')).toEqual([204, 158, 48, 100, 1]);
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      expect(BYTE_CODEC.decode(BYTE_CODEC.encode(text))).toBe(text);
    }),
  );
});

test("mixes languages under the paper's prompt, romanising only the one named", () => {
  const tiers = { text: 'кӀвале', segmentation: 'кӀвал-е', gloss: 'house-IN' };
  const train = [
    inLanguage('Lezgi', { ...tiers, translation: 'At {source} home' }),
    inLanguage('Tsez', tiers),
  ];
  const transliterations = new Map([['Lezgi', 'lezgi-ipa' as const]]);
  const dataset = encodeSeq2Seq({ train, dev: [] }, BYTE_CODEC, { transliterations });
  expect(asText(dataset.train)).toEqual([
    [
      "Generate interlinear gloss from Lezgi: k'val-e with its English translation: At {source} home Answer: ",
      'house-IN',
    ],
    ['Generate interlinear gloss from Tsez: кӀвал-е Answer: ', 'house-IN'],
  ]);
  expect(dataset.encoding.prompt).toBe(PAPER_PROMPT);
  expect(dataset.encoding.languages.find(({ name }) => name === 'Lezgi')?.transliteration).toBe(
    'lezgi-ipa',
  );
});

test('only the first stage learns from misaligned glosses', () => {
  const text = { text: 'a b c', segmentation: 'a b-b c' };
  const corpus = [parseTiers({ ...text, gloss: 'A B C' }), parseTiers({ ...text, gloss: 'A B' })];
  const dataset = encodeSeq2Seq({ train: corpus, pretrain: corpus, dev: [] }, BYTE_CODEC, {
    prompt: '{source}',
  });
  expect(asText(dataset.train).flat()).toEqual(['a', 'A', 'c', 'C']);
  expect(asText(dataset.pretrain).flat()).toEqual(['a b-b c', 'A B C', 'a b-b c', 'A B']);
});

test('remembers how the corpus spells a gloss with spaces or hyphens', () => {
  const sentence = parseTiers({ text: 'a -', segmentation: 'a -', gloss: 'x -' });
  sentence.words[0].morphs[0].gloss = 'elder sister-in-law';
  const { train, encoding } = encodeSeq2Seq({ train: [sentence], dev: [] }, BYTE_CODEC);
  expect(asText(train)[0][1]).toBe('elder.sister.in.law _');
  expect(new Map(encoding.spellings).get('elder.sister.in.law')).toBe('elder sister-in-law');
  expect(new Map(encoding.spellings).get('_')).toBe('-');
});

test.each([
  [{ prompt: 'Gloss:' }, 'no place for the sentence'],
  [{ maxTokens: 40 }, 'leave no room'],
  [{ transliterations: new Map([['Lezgi', 'lezgi-ipa' as const]]) }, 'No training corpus'],
])('refuses %j', (options, message) => {
  const train = [parseTiers({ text: 'a', segmentation: 'a', gloss: 'A' })];
  expect(() => encodeSeq2Seq({ train, dev: [] }, BYTE_CODEC, options)).toThrow(message);
});

test('a long sentence is split between words, within the limit, and loses none', () => {
  const line = fc.array(fc.stringMatching(/^[a-cɛ]{1,8}$/), {
    minLength: 1,
    maxLength: 90,
    size: 'max',
  });
  fc.assert(
    fc.property(line, line, (source, translation) => {
      const sentence = parseTiers({ text: source.join(' '), translation: translation.join(' ') });
      const language = { name: 'L', translationLanguage: 'English' };
      const pieces = toPieces(
        sentence,
        language,
        { prompt: PAPER_PROMPT, maxTokens: 140 },
        BYTE_CODEC,
      );
      expect(pieces.flatMap(({ words }) => words)).toEqual(sentence.words);
      for (const { ids, words } of pieces) {
        expect(ids.length).toBeLessThanOrEqual(140);
        expect(BYTE_CODEC.decode(ids)).toContain(
          `: ${words.map(({ form }) => form).join(' ')} with`,
        );
      }
    }),
  );
});

test('punctuation repair detaches only what ends a token', () => {
  expect(repairPunctuation('go-PST, 1SG.ABS see-AOR?! ... ??? x-???')).toBe(
    'go-PST , 1SG.ABS see-AOR ?! ... ??? x-???',
  );
});
