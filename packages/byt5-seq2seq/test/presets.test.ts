import { BYTE_CODEC, type PresetName, type Seq2Seq } from '@glosskit/byt5-seq2seq';
import type { Seq2SeqOptions } from '@glosskit/byt5-seq2seq';
import { formatTiers, parseTiers, withoutGuesses } from '@glosskit/igt-format';
import type { Problem, Sentence } from '@glosskit/igt-format';
import fc from 'fast-check';
import { PRESETS } from '../src/presets/definitions.js';
import { presetGlosser } from '../src/presets/glosser.js';

const END = 1;

/** Glosses with a model that gives these answers in turn. One that ends in … is cut short. */
async function gloss(
  name: PresetName,
  given: Sentence,
  answers: string[],
  options: Seq2SeqOptions = {},
) {
  const prompts: string[] = [];
  const searches: object[] = [];
  const problems: Problem[] = [];
  const allowed: boolean[] = [];
  const generate: Seq2Seq['generate'] = async (requests, search = {}) =>
    requests.map((request) => {
      const answer = answers[prompts.push(BYTE_CODEC.decode(request.ids)) - 1] ?? '';
      const finished = !answer.endsWith('…');
      const ids = BYTE_CODEC.encode(answer.replace(/…$/, '')).slice(0, finished ? undefined : -1);
      searches.push(search);
      const { constraint } = request;
      if (constraint)
        allowed.push(
          !!ids.reduce<typeof constraint | undefined>((c, id) => c?.after(id), constraint),
        );
      return { ids, logProbabilities: ids.map(() => -0.01), finished };
    });
  const model = { codec: BYTE_CODEC, endId: END, generate } as Seq2Seq;
  const onProblem = (problem: Problem) => problems.push(problem);
  const [sentence] = await presetGlosser(model, PRESETS[name], { ...options, onProblem }).gloss([
    given,
  ]);
  return { sentence, tiers: formatTiers(sentence), prompts, searches, problems, allowed };
}

const raw = { ...parseTiers({ text: 'Ali eve geldi.', translation: 'Ali vino.' }), line: 4 };
const segmented = parseTiers({ text: 'evemi , geldi', segmentation: 'ev-A=mI , gel-DI' });
const named = { language: 'Turkish', translationLanguage: 'es' };

test.each([
  [{ language: 'tr', translationLanguage: 'Spanish' }, /in Turkish: [^]*in Spanish: /],
  [{ language: 'qqq', translationLanguage: 'qqr' }, /in qqq: [^]*in qqr: /],
])('the languages %j are named in English, or else as given', async (options, expected) => {
  expect((await gloss('glosslm', raw, [], options)).prompts[0]).toMatch(expected);
});

describe('GlossLM', () => {
  test('is prompted as in its training, and glosses raw words whole', async () => {
    const result = await gloss('glosslm', raw, ['Ali house-DAT come-PST .'], named);
    expect(result.prompts).toEqual([
      'Provide the glosses for the following transcription in Turkish.\n\nTranscription in Turkish: Ali eve geldi.\nTranscription segmented: no\nTranslation in Spanish: Ali vino.\nGlosses: ',
    ]);
    expect(result.searches).toMatchObject([{ beams: 3, lengthPenalty: 1 }]);
    expect(result.tiers).toMatchObject({
      segmentation: 'Ali eve geldi',
      gloss: 'Ali house.DAT come.PST',
    });
    expect(withoutGuesses(result.sentence).words).toEqual(raw.words);
  });

  test('may write clitics with =, and is not asked about punctuation', async () => {
    const result = await gloss('glosslm', segmented, ['house-DAT=Q come-PST']);
    expect(result.prompts).toEqual([
      'Provide the glosses for the following transcription in an unknown language.\n\nTranscription in an unknown language: ev-A=mI gel-DI\nTranscription segmented: yes\nGlosses: ',
    ]);
    expect(result).toMatchObject({ allowed: [true], tiers: { gloss: 'house-DAT=Q , come-PST' } });
  });

  test('a line with the wrong number of words is reported, and moves no gloss', async () => {
    expect(await gloss('glosslm', raw, ['Ali come-PST'])).toMatchObject({
      tiers: { gloss: '??? ??? ???' },
      problems: [
        { code: 'misaligned-output', line: 4, message: expect.stringContaining('Ali come-PST') },
      ],
    });
  });
});

describe('PolyGloss', () => {
  test('is prompted as in its training, and its morphs and glosses are taken apart', async () => {
    const result = await gloss(
      'polygloss',
      raw,
      ['Ali(Ali) house(ev)=DAT(e) come(SG)(gel)-PST(di)'],
      named,
    );
    expect(result.prompts).toEqual([
      'Predict the glosses and morphological segmentation (in parentheses) for the following text in Turkish.\n\nText in Turkish: Ali eve geldi.\nTranslation in Spanish: Ali vino.\n\nOutput: ',
    ]);
    expect(result.searches).toMatchObject([{ beams: 2, lengthPenalty: 1 }]);
    expect(result.tiers).toMatchObject({
      text: raw.text,
      segmentation: 'Ali ev=e gel-di',
      gloss: 'Ali house=DAT come(SG)-PST',
    });
    expect(result.problems).toEqual([]);
    expect(withoutGuesses(result.sentence).words).toEqual(raw.words);
  });

  test.each([
    ['drops a word', 'Ali(Ali) come(gel)-PST(DU)', 'Ali ??? come-PST', 'eve'],
    [
      'drops one and adds one',
      'house(ev)-DAT(e) come(gel)-PST(di) Q(mi)',
      '??? house-DAT come-PST',
      'Ali',
    ],
    ['leaves out a morph', 'Ali(Ali) house-DAT(e) come(gel)-PST(di)', 'Ali ??? come-PST', 'eve'],
    ['is cut short', 'Ali(Ali) house(ev)-DAT(e) come(gel)…', 'Ali house-DAT ???', 'geldi'],
  ])('output that %s is reported, and the rest kept', async (_, answer, line, lost) => {
    expect(await gloss('polygloss', raw, [answer])).toMatchObject({
      tiers: { gloss: line },
      problems: [
        { code: 'misaligned-output', line: 4, message: expect.stringContaining(`"${lost}`) },
      ],
    });
  });

  test("keeps a person's morphs and glosses, and asks about those morphs", async () => {
    const given = parseTiers({
      text: 'eve geldi',
      segmentation: 'ev-A ***',
      gloss: 'home-*** ***',
    });
    const answers = ['tent(eve) come(gel)-PST(di)', 'house-DAT come-PST'];
    const { tiers, prompts } = await gloss('polygloss', given, answers, { language: 'Turkish' });
    expect(tiers).toMatchObject({ segmentation: 'ev-A gel-di', gloss: 'home-DAT come-PST' });
    expect(prompts[1]).toBe(
      'Predict the glosses for the following text in Turkish.\n\nText in Turkish: ev-A gel-di\nTranslation in English: None\n\nGlosses: ',
    );
  });

  test('a long sentence is asked about in pieces that leave room for the answer', async () => {
    const { prompts } = await gloss('polygloss', parseTiers({ text: 'geldi '.repeat(150) }), []);
    const sources = prompts.map((prompt) => /: (geldi.*)\n/.exec(prompt)?.[1] ?? '');
    expect(sources.join(' ').split(' ')).toHaveLength(150);
    expect(Math.max(...sources.map(({ length }) => length))).toBeLessThanOrEqual(320);
  });
});

test('whatever a model writes, each word is kept, and is glossed or reported', async () => {
  const answer = fc.string({
    unit: fc.constantFrom('ev', 'e', '(', ')', '-', '=', ' ', '.', '\n', 'A(Ali)'),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('glosslm', 'polygloss'),
      fc.constantFrom(raw, segmented),
      answer,
      async (name, given, text) => {
        const { sentence, problems } = await gloss(name, given, [text, text], { constrain: false });
        expect(withoutGuesses(sentence).words).toEqual(given.words);
        const glosses = sentence.words.flatMap(({ morphs }) => morphs.map((morph) => morph.gloss));
        expect(glosses).not.toContain(undefined);
        expect(glosses.join('')).not.toMatch(/\s/);
        if (glosses.includes('???')) expect(problems).not.toEqual([]);
      },
    ),
  );
});
