import { postCorrect, readLift, readSfm, withDictionary } from '@glosskit/dict-postcorrect';
import { formatTiers, parseTiers } from '@glosskit/igt-format';

const dictionary = readSfm(
  Object.entries({
    tamu: 'dog; wolf',
    ne: 'sun',
    'sa; su': 'do',
    kelosa: 'swim',
    'am lux': 'alder tree',
    '-ri': 'PL',
    constructor: 'builder',
    pé: 'foot',
  })
    .map(([form, gloss]) => `\\lx ${form}\n\\ge ${gloss}\n`)
    .join(''),
);
const glosser = { knowsMorph: (form) => ['ne', 'sa', 'am'].includes(form) };

function guessed(segmentation, gloss, translation?) {
  const sentence = parseTiers({ text: segmentation, segmentation, gloss, translation });
  for (const word of sentence.words) for (const morph of word.morphs) morph.origin = 'model';
  return sentence;
}
const correct = (sentence, options?) => postCorrect([sentence], dictionary, glosser, options);
const glossOf = (sentence, options?) => formatTiers(correct(sentence, options).sentences[0]).gloss;

test.each([
  ['the exact form, for unseen morphs only', 'tamu-ne', 'x-PST', 'dog-PST'],
  ['a run in the word', 'kelo-sa-ne', 'x-TR-PST', 'swim-TR-PST'],
  ['with the previous word', 'am lux-ne', 'good x-PST', 'good alder.tree-PST'],
  ['nothing: the prediction stays', 'zo __proto__', 'x y', 'x y'],
  ['a suffix only after a morph', 'ri-ne zo-ri', 'x-PST y-z', 'x-PST y-PL'],
  ['NFD and constructor', 'pe\u0301 constructor', 'x y', 'foot builder'],
  ['a capital only at the start', 'Tamu Tamu', 'x Tamu', 'dog Tamu'],
])('finds %s', (_, segmentation, gloss, expected) => {
  expect(glossOf(guessed(segmentation, gloss))).toBe(expected);
});

test('context chooses the sense, unless the first is asked for', () => {
  expect(glossOf(guessed('tamu', 'x', 'The wolf ran.'))).toBe('wolf');
  expect(glossOf(guessed('tamu', 'wolf'))).toBe('wolf');
  expect(glossOf(guessed('tamu ne', 'x wolf'))).toBe('wolf wolf');
  expect(glossOf(guessed('su sa', 'x AUX'))).toBe('AUX AUX');
  expect(glossOf(guessed('kelo-sa', 'CAUS-go'))).toBe('CAUS-go');
  expect(glossOf(guessed('tamu', 'wolf', 'The wolf ran.'), { sense: 'first' })).toBe('dog');
});

test("a person's gloss is never changed", () => {
  expect(glossOf(parseTiers({ text: 'tamu', segmentation: 'tamu', gloss: 'cat' }))).toBe('cat');
});

test('records each change with its entry, and leaves the input alone', () => {
  const sentence = guessed('ne kelo-sa', 'PST x-TR');
  const copy = JSON.stringify(sentence);
  expect(correct(sentence).corrections).toEqual([
    {
      ...{ sentence: 0, word: 1, morph: 0, form: 'kelo', before: 'x', after: 'swim' },
      match: 'run',
      entry: expect.objectContaining({ headword: 'kelosa', line: 7 }),
    },
  ]);
  expect(JSON.stringify(sentence)).toBe(copy);
});

test('a run that the model itself cut up is joined again, with a revised confidence', () => {
  const sentence = guessed('kelo-sa-ne', 'x-TR-PST');
  const [word] = sentence.words;
  Object.assign(word, { origin: 'model', confidence: 0.04 });
  word.morphs.forEach((morph, i) => (morph.confidence = [0.1, 1, 0.8][i]));
  const { sentences, fitted } = correct(sentence);
  expect(formatTiers(sentences[0])).toMatchObject({ segmentation: 'kelosa-ne', gloss: 'swim-PST' });
  expect(sentences[0].words[0].confidence).toBeCloseTo(0.5 * fitted.agreement * 0.8);
});

test('wraps any glosser', async () => {
  const model = { ...glosser, gloss: async () => [guessed('tamu', '???')] };
  const [sentence] = await withDictionary(model, dictionary).gloss([]);
  expect(sentence.words[0].morphs[0]).toMatchObject({ gloss: 'dog', origin: 'model' });
});

test('a wrapped glosser streams, a window at a time', async () => {
  let read = 0;
  function* endless() {
    for (; ; read++) yield parseTiers({ text: 'tamu' });
  }
  const model = { ...glosser, gloss: async (given) => given.map(() => guessed('tamu', '???')) };
  const first = await withDictionary(model, dictionary)
    .glossStream(endless(), { window: 3 })
    .next();
  expect([formatTiers(first.value).gloss, read]).toEqual(['dog', 2]);
});

test('lessons reach a wrapped glosser that can learn', () => {
  const model = {
    ...glosser,
    lessons: new Set(),
    learn({ text }) {
      return this.lessons.add(text).size;
    },
    forget({ text }) {
      this.lessons.delete(text);
    },
  };
  const wrapped = withDictionary(model, dictionary);
  expect(['tamu', 'ne'].map((text) => wrapped.learn(parseTiers({ text })))).toEqual([1, 2]);
  wrapped.forget(parseTiers({ text: 'tamu' }));
  expect([...model.lessons]).toEqual(['ne']);
  expect(withDictionary(glosser, dictionary)).not.toHaveProperty('learn');
});

test('a lesson during a call does not stop its correction', async () => {
  const knowing = (forms) => ({
    gloss: async () => [guessed('tamu', '???')],
    knowsMorph: (form) => forms.includes(form),
  });
  const known = [];
  const model = { ...knowing(known), held: (work) => work(knowing([...known])) };
  const call = withDictionary(model, dictionary).gloss([]);
  known.push('tamu');
  expect(formatTiers((await call)[0]).gloss).toBe('dog');
});

test('a guess from an earlier run stays, while a new one beside it is corrected', async () => {
  const given = [guessed('tamu tamu', 'camel ***')];
  const model = { ...glosser, gloss: async () => [guessed('tamu tamu', 'camel x')] };
  const [sentence] = await withDictionary(model, dictionary).gloss(given);
  expect(formatTiers(sentence).gloss).toBe('camel dog');
});

test("a corrected morph keeps a person's values, and loses the guesses that went with its old gloss", () => {
  const sentence = guessed('kelo-sa', 'x-TR');
  sentence.words[0].origin = 'model';
  Object.assign(sentence.words[0].morphs[0], {
    lexeme: { citationForm: 'kela' },
    lexemeOrigin: 'model',
    lines: { gn: { value: 'equis', origin: 'model' }, note: { value: 'sure' } },
  });
  const { morphs } = correct(sentence).sentences[0].words[0];
  expect(morphs.map(({ gloss, lexeme, lines }) => [gloss, lexeme, lines])).toEqual([
    ['swim', undefined, { note: { value: 'sure' } }],
    ['TR', undefined, undefined],
  ]);
});

test("a guess in a FLEx text is linked to the lexicon's own entry and sense", () => {
  const entry = (
    form,
    order,
    gloss,
  ) => `<entry order="${order}"><lexical-unit><form lang="qaa"><text>${form}</text></form></lexical-unit>
    <sense><grammatical-info value="Noun"/><gloss lang="en"><text>${gloss}</text></gloss></sense></entry>`;
  const lexicon = readLift(
    `<lift>${entry('goro', 1, 'goat')}${entry('goro', 2, 'stone')}${entry('lisa', 0, 'blouse; shirt')}</lift>`,
  );
  const sentence = { ...guessed('goro lisa', 'stone shirt'), languages: { text: 'qaa' } };
  const [{ words }] = postCorrect([sentence], lexicon, glosser).sentences;
  expect(words.map(({ morphs }) => morphs[0])).toMatchObject([
    {
      gloss: 'stone',
      lexeme: { citationForm: 'goro', homograph: '2', category: 'Noun' },
      lexemeOrigin: 'model',
    },
    { gloss: 'blouse; shirt', lexeme: { citationForm: 'lisa' }, lexemeOrigin: 'model' },
  ]);
});
