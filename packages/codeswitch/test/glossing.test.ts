import { readLabelledCorpus, trainTagger, withTagger } from '@glosskit/codeswitch';
import type { Glosser, Sentence, Word } from '@glosskit/igt-format';

const KNOWN = { tavo: 'dog', mi: 'PL', ra: 'PST', mesa: 'SPAN', casa: 'SPAN', vaca: 'SPAN' };
const labels = { xx: 'tavo tavomi', es: 'mesa casa vaca camisa ramita', mix: 'camisami' };
const rows = Object.entries(labels).flatMap(([label, words]) =>
  words.split(' ').map((word) => `1\t${word}\t${label}\n`),
);
const tagger = await trainTagger(readLabelledCorpus(rows.join('\n')).sentences, {
  preset: 'baseline',
});

/** Splits off every morph that it knows, as a glosser does with a word that it has not seen. */
const glosser: Glosser = {
  knowsMorph: (form) => form in KNOWN,
  gloss: async (sentences) =>
    sentences.map((sentence) => ({ ...sentence, words: sentence.words.map(fill) })),
};
function fill(word: Word): Word {
  const forms = word.form in KNOWN ? [word.form] : word.form.split(/(tavo|mi|ra)/).filter(Boolean);
  const morphs =
    word.morphs.length > 0
      ? word.morphs
      : forms.map((form, at) => ({ form, boundary: at ? '-' : '' }));
  return {
    ...word,
    ...(word.morphs.length === 0 && { origin: 'model' }),
    morphs: morphs.map((morph) =>
      'gloss' in morph
        ? { ...morph }
        : { ...morph, gloss: KNOWN[morph.form] ?? '???', origin: 'model' },
    ),
  } as Word;
}

const raw = (text: string): Sentence => ({
  text,
  words: text.split(' ').map((form) => ({ form, morphs: [] })),
});
const shown = ({ words }: Sentence) =>
  words
    .map(
      ({ morphs, lines }) =>
        `${morphs.map(({ form, gloss }) => `${form}:${gloss}`).join('-')}/${lines?.language.value}`,
    )
    .join(' ');

test('an embedded word stays whole, and a mixed one keeps its affix', async () => {
  const [plain] = await glosser.gloss([raw('camisa')]);
  expect(plain.words[0].morphs).toHaveLength(3);
  const [glossed] = await withTagger(glosser, tagger).gloss([raw('tavomi camisa, camisami')]);
  expect(shown(glossed)).toBe('tavo:dog-mi:PL/xx camisa:???/es camisa:???-mi:PL/mix');
  expect(glossed.words[1]).toMatchObject({
    origin: 'model',
    lines: { language: { origin: 'model' } },
  });
});

test('a new embedded word is glossed as the known ones are', async () => {
  const [glossed] = await withTagger(glosser, tagger).gloss([raw('tavomi mesa casa vaca ramita')]);
  expect(shown(glossed)).toMatch(/ ramita:SPAN\/es$/);
});

test('a corpus that copies its embedded words is followed, unless another way is asked for', async () => {
  const words = ['mesa', 'casa', 'vaca'].map((form) => ({
    form,
    morphs: [{ form, boundary: '' as const, gloss: form }],
  }));
  const gloss = async (options = {}) =>
    shown(
      (
        await withTagger(glosser, tagger, options).gloss([raw('tavomi ramita')], {
          corpus: [{ text: '', words }],
        })
      )[0],
    );
  expect(await gloss()).toMatch(/ ramita:ramita\/es$/);
  expect(await gloss({ convention: { label: 'LOAN' } })).toMatch(/ ramita:LOAN\/es$/);
});

test("a person's segmentation and language are kept, and the input is not changed", async () => {
  const sentence = raw('tavomi camisa ramita');
  sentence.words[1].morphs = [
    { form: 'cami', boundary: '' },
    { form: 'sa', boundary: '-' },
  ];
  sentence.words[2].lines = { language: { value: 'xx' } };
  const before = structuredClone(sentence);
  const [glossed] = await withTagger(glosser, tagger).gloss([sentence]);
  expect(shown(glossed)).toBe('tavo:dog-mi:PL/xx cami:???-sa:???/es ra:PST-mi:PL-ta:???/xx');
  expect(glossed.words[2].lines).toEqual({ language: { value: 'xx' } });
  expect(sentence).toEqual(before);
});

test('a language that the tagger lacks is refused', () => {
  expect(() => withTagger(glosser, tagger, { mainLanguage: 'gn' })).toThrow('no language "gn"');
});

test('glosses and streams with the model as it was when the call began', async () => {
  const taught = () => {
    throw new Error('The glosser was asked after its lesson.');
  };
  const changing: Glosser = { gloss: taught, knowsMorph: taught, held: (work) => work(glosser) };
  const given = [
    { text: 'tavo camisa', words: ['tavo', 'camisa'].map((form) => ({ form, morphs: [] })) },
  ];
  const before = await withTagger(glosser, tagger).gloss(given);
  expect(await withTagger(changing, tagger).gloss(given)).toEqual(before);
  expect((await withTagger(changing, tagger).glossStream(given).next()).value).toEqual(before[0]);
});
