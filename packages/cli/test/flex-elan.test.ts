import { readFileSync } from 'node:fs';
import { formatGloss, formatSegmentation, type Sentence } from '@glosskit/igt-format';
import { flextext } from '@glosskit/igt-format/flextext';
import { readDocument } from '@glosskit/igt-format/formats';
import { cliSandbox } from '#test/cli';
import { dataTest, fixturePath, readData } from '#test/data';

const { run, write, path } = cliSandbox();
const flex = (name: string) => fixturePath(`formats/flex/${name}.flextext`);
const wordsOf = (source: string) => readDocument(source).sentences.flatMap(({ words }) => words);

function glossed(corpus: string, file: string) {
  expect(run(['train', corpus, '-o', 'model']).status).toBe(0);
  const { status, stdout } = run(['gloss', file, '-m', 'model']);
  expect(status).toBe(0);
  return stdout;
}

test('a text with no glosses gets them in the languages of the corpus', () => {
  const output = glossed(flex('language-train'), flex('language-new'));
  expect(new Set(output.match(/type="(gls|pos)" lang="\w+"/g))).toEqual(
    new Set(['type="gls" lang="es"', 'type="pos" lang="en"']),
  );
});

test('a morph with no form or gloss teaches nothing', () => {
  const [given, guessed] = wordsOf(glossed(flex('empty-morph'), flex('empty-morph')));
  expect(given.morphs[1].gloss).toBeUndefined();
  expect(guessed.morphs.map(({ form }) => form)).not.toContain('∅');
});

test('nested time subdivisions have each morph under its word', () => {
  const output = glossed(
    fixturePath('sample/train.txt'),
    fixturePath('formats/elan/nested-time-subdivision.eaf'),
  );
  const segmentations = wordsOf(output).map(({ morphs }) => formatSegmentation(morphs));
  expect(segmentations.slice(0, 3)).toEqual(['köy-DA', 'git-Iyor-Iz', 'kalk-DI-k']);
});

test('a gloss that does not align comes back from FLEx', () => {
  const file = write('misaligned.txt', '\\t iyiler\n\\m iyiler\n\\g good-PL\n');
  run(['convert', file, '-o', 'misaligned.flextext']);
  expect(wordsOf(readFileSync(path('misaligned.flextext'), 'utf8')).map(formatGloss)).toEqual([
    'good-PL',
  ]);
});

dataTest('an enclitic is guessed as an enclitic', () => {
  const { sentences } = flextext.read(readData('formats/flextext/kalamang.flextext'));
  const raw = sentences.slice(86).map((own): Sentence => ({
    ...own,
    words: own.words.map(({ form }) => ({ form, morphs: [] })),
  }));
  const corpus = write('train.flextext', flextext.write(sentences.slice(0, 86)));
  const morphs = wordsOf(glossed(corpus, write('raw.flextext', flextext.write(raw)))).flatMap(
    (word) => word.morphs.slice(1),
  );
  const linkers = morphs.filter(({ gloss }) => gloss === 'PLNK');
  expect(
    new Set(linkers.map(({ boundary, lexeme }) => `${boundary} ${lexeme?.morphType}`)),
  ).toEqual(new Set(['= enclitic']));
  expect(morphs.filter(({ boundary, form }) => boundary === '-' && form === 'et')).toEqual([]);
});
