import { parseWord, withoutGuesses } from '@glosskit/igt-format';
import { readDocument, writeSentences } from '@glosskit/igt-format/formats';
import { readFixture } from '#test/data';
import { fillGaps, guess, mapWords, rewrite, summaryOf } from './support.js';

const row = (id: number, form: string, misc: string, tag = '_') =>
  `${id}\t${form}\t_\t${tag}\t_\t_\t0\troot\t_\t${misc}\n`;
const caseOf = (name: string) => readFixture(`cases/reading/${name}.conllu`);

test.each([
  ['a gloss with no key', caseOf('conllu-bare-gloss'), 'tavomi/dog-PL | kelu/run-PST'],
  ['a trailing space', caseOf('trailing-space'), 'ev/house ler/PL'],
  ['a keyless gloss with a clitic', row(1, 'tavona', 'dog=DEF|SpaceAfter=No'), 'tavona/dog=DEF'],
  ['_ for no value', row(1, 'ev', 'Gloss=_|MSeg=_'), '(ev)'],
  ['other keys', row(1, 'evler', 'Morphs=ev-ler|MorphGloss=house-PL'), 'ev/house ler/PL'],
  ['a language in the key', row(1, 'ev', 'Gloss[ru]=дом|Gloss[en]=house'), 'ev/house'],
  [
    'a line of glosses',
    `# gloss = dog-PL go\n${row(1, 'a', '_')}${row(2, 'b', '_')}`,
    'a/dog-PL | b/go',
  ],
])('reads %s', (_, source, expected) => {
  expect(summaryOf(`${source}\n`)).toEqual([expected]);
});

test.each(['gloss', 'text_eng', 'text[en]', 'text_english', 'english', 'translation_fr'])(
  '# %s is a translation',
  (key) => {
    const source = caseOf('conllu-gloss-comment').replace(
      '# gloss',
      `# text_ipa = tavomi\n# ${key}`,
    );
    expect(readDocument(source).sentences[0].translation).toBe('The dogs ran.');
  },
);

test.each(['=', ''])('a clitic’s new gloss has the mark "%s" that its old one had', (mark) => {
  const sourceWith = (gloss: string) => `${row(1, '=i', `Gloss=${mark}${gloss}`)}\n`;
  const reglossed = rewrite(sourceWith('POSS'), (sentences) =>
    mapWords(sentences, (word) => ({ ...word, morphs: [{ ...word.morphs[0], gloss: 'GEN' }] })),
  );
  expect(reglossed).toBe(sourceWith('GEN'));
});

test('a table of numbered sentences is not CoNLL-U', () => {
  const rows = '1\tEvler yandı.\tThe houses burnt.\tnotes\n2\tKedi geldi.\tThe cat came.\tnotes\n';
  expect(readDocument(rows).sentences.map(({ text }) => text)).toEqual([
    'Evler yandı.',
    'Kedi geldi.',
  ]);
});

test('a file whose glosses have no key gets guesses with none', () => {
  const source = `${row(1, 'su', 'water')}${row(2, 'miş', 'SpaceAfter=No')}\n`;
  expect(rewrite(source, fillGaps)).toMatch(/\tEVID\|GlossGuess=all#\w+\|SpaceAfter=No$/m);
});

test('hyphens stay apart from periods, within and between morphs', () => {
  const source = readFixture('cases/writing/hyphens.txt');
  const through = readDocument(writeSentences(readDocument(source).sentences, 'conllu'));
  expect(writeSentences(through.sentences, 'sigmorphon')).toBe(source);
  const word = parseWord('eltiler', 'elti-ler', 'x-PL');
  word.morphs[0].gloss = "husband's sister-in-law";
  const written = writeSentences([{ text: 'eltiler', words: [word] }], 'conllu');
  expect(readDocument(written).sentences[0].words).toEqual([word]);
});

test('correcting MGloss alone makes the word a person’s, and its old copy is no word gloss', () => {
  const glossed = rewrite(`${row(1, 'evler', '_')}\n`, fillGaps);
  const [word] = readDocument(glossed.replace('MGloss=house', 'MGloss=home')).sentences[0].words;
  expect(word).toEqual(parseWord('evler', 'ev-ler', 'home-PL'));
});

test('a guessed part of speech is marked, and goes when guesses do', () => {
  const source = `${row(1, 'evler', '_')}${row(2, 'geldi', '_', 'VERB')}\n`;
  const tagged = {
    ...guess('evler', 'ev-ler', 'house-PL'),
    partOfSpeech: 'NOUN',
    partOfSpeechOrigin: 'model' as const,
  };
  const glossed = rewrite(source, (sentences) =>
    mapWords(sentences, (own, i) => (i ? own : tagged)),
  );
  expect(glossed).toContain('\tNOUN\t');
  expect(rewrite(glossed, (sentences) => sentences.map(withoutGuesses))).toBe(source);
});

test('a mended translation and a new speaker reach the comments', () => {
  const edited = rewrite(caseOf('conllu-gloss-comment'), (sentences) =>
    sentences.map((own) => ({ ...own, translation: 'The dogs fled.', speaker: 'A' })),
  );
  expect(edited).toContain('# gloss = The dogs fled.\n# speaker = A\n1\t');
});
