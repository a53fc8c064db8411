import {
  applyGuessNote,
  formatTiers,
  guessNote,
  parseTiers,
  updatedBy,
} from '@glosskit/igt-format';
import type { Format, Problem, Sentence } from '@glosskit/igt-format';
import { createFormats, outputFormatOf, readDocument } from '@glosskit/igt-format/formats';
import { writeDocument } from '@glosskit/igt-format/formats';
import { fillGaps, summary } from '../formats/support.js';

const lineOf = (sentence: Sentence) => {
  const { text, segmentation = '', gloss = '' } = formatTiers(sentence);
  return ['>', text, segmentation, gloss, guessNote(sentence)].join('|');
};

/** A caller's own format, whose writer spoils each line as `spoil` says. */
function formatsWith(spoil: (line: string) => string, own: Partial<Format> = {}) {
  const write = (sentences: readonly Sentence[]) => sentences.map(lineOf).map(spoil).join('\n');
  const bars: Format = {
    name: 'bars',
    extensions: ['.bars'],
    detect: (source) => source.startsWith('>|'),
    read: (source) => ({
      problems: [],
      sentences: source.split('\n').map((line, i) => {
        const [, text = '', segmentation, gloss, note = ''] = line.split('|');
        const sentence = { ...parseTiers({ text, segmentation, gloss }), line: i + 1 };
        applyGuessNote(sentence, note);
        return sentence;
      }),
    }),
    write,
    update: (_, sentences) => write(sentences),
    ...own,
  };
  return createFormats({ formats: [bars] });
}

const SOURCE = '>|kediler|||\n>|evler yandı|||\n>|geldi|||';

function gloss(spoil: (line: string) => string, options = {}) {
  const formats = formatsWith(spoil);
  const document = formats.readDocument(SOURCE);
  const problems: Problem[] = [];
  const written = formats.writeDocument(document, fillGaps(document.sentences), {
    onProblem: (problem) => problems.push(problem),
    ...options,
  });
  return { read: summary(formats.readDocument(written).sentences), problems };
}

test('a caller’s format is detected, chosen by extension, and written', () => {
  expect(gloss((line) => line)).toEqual({
    read: ['kedi/cat? ler/PL?', 'ev/house? ler/PL? | yan/burn? dı/PST?', 'gel/come? di/PST?'],
    problems: [],
  });
  expect(formatsWith(String).outputFormatOf('eaf', { name: 'Story.BARS' })).toBe('bars');
});

test.each([
  ['swaps two words’ glosses', (line: string) => line.replace(/(house-PL) (burn-PST)/, '$2 $1')],
  ['drops a mark', (line: string) => line.replace(/w2#\w+/, '')],
  ['drops a morph', (line: string) => line.replace('ev-ler', 'ev')],
  ['breaks the sentence in two', (line: string) => line.replace('|house', '\n>|house')],
  ['damages the text', (line: string) => line.replace('evler yandı|ev', 'evlar yandı|ev')],
])('where a writer %s, that sentence is left as it was and reported', (_, spoil) => {
  const { read, problems } = gloss(spoil);
  expect(read).toEqual(['kedi/cat? ler/PL?', '(evler) | (yandı)', 'gel/come? di/PST?']);
  expect(problems).toMatchObject([{ code: 'not-written', line: 2 }]);
});

test('a format that gives its edits by sentence works them out once', () => {
  const spoilt = { start: SOURCE.indexOf('>|evler'), end: SOURCE.indexOf('\n>|geldi') };
  let calls = 0;
  const editsOf = (_: string, [first, second]: readonly Sentence[]) => {
    calls++;
    return [
      [{ start: 0, end: spoilt.start - 1, text: lineOf(first) }],
      [{ ...spoilt, text: lineOf(second).replace('ev-ler', 'ev') }],
      [],
    ];
  };
  const formats = formatsWith(String, updatedBy(editsOf));
  const document = formats.readDocument(SOURCE);
  const meant = fillGaps(document.sentences).with(2, document.sentences[2]);
  const written = formats.writeDocument(document, meant, { onProblem: () => 0 });
  expect([calls, ...summary(formats.readDocument(written).sentences)]).toEqual([
    1,
    'kedi/cat? ler/PL?',
    '(evler) | (yandı)',
    '(geldi)',
  ]);
});

test('with nobody to hear of it, a sentence that cannot be written is an error', () => {
  expect(() => gloss((line) => line.replace('ev-ler', 'ev'), { onProblem: undefined })).toThrow(
    expect.objectContaining({ code: 'not-written', line: 2 }),
  );
});

test('a sentence that was edited in place is put back as the file had it', () => {
  const formats = formatsWith((line) => line.replace('ev-ler', 'ev'));
  const document = formats.readDocument(SOURCE);
  document.sentences[1].words = fillGaps(document.sentences)[1].words;
  expect(formats.writeDocument(document, document.sentences, { onProblem: () => 0 })).toBe(SOURCE);
});

test('a writer that spoils what nobody changed writes nothing', () => {
  expect(() => gloss((line) => line.replace('kediler', 'kedilar'))).toThrow(
    expect.objectContaining({ code: 'write-check' }),
  );
});

test('a new file that cannot mark a guess does not get it', () => {
  const formats = formatsWith((line) => line.replace(/w\d#\w+/g, ''));
  const problems: Problem[] = [];
  const sentences = fillGaps(formats.readDocument(SOURCE).sentences);
  const onProblem = (problem: Problem) => problems.push(problem);
  expect(formats.writeSentences(sentences, 'bars', { onProblem })).toBe(SOURCE);
  expect(problems).toMatchObject([
    { message: expect.stringContaining('guessed words: 4'), line: 1 },
  ]);
});

test('a conversion counts what its target could not hold', () => {
  const word = {
    form: 'ev',
    morphs: [{ form: 'ev', boundary: '', gloss: 'big house' }],
    meaning: 'home',
  };
  const line = JSON.stringify({ text: 'ev ev', speaker: 'A', words: [word, word] });
  const document = readDocument(`{"text":"su"}\n${line}\n${line}\n`);
  const problems: Problem[] = [];
  writeDocument(document, document.sentences, {
    to: 'sigmorphon',
    onProblem: (own) => problems.push(own),
  });
  expect(problems.map(({ message, line }) => `${line} ${message}`).sort()).toEqual([
    '2 The sigmorphon file could not hold spaces, hyphens or bars within glosses: 4.',
    '2 The sigmorphon file could not hold speakers: 2.',
    '2 The sigmorphon file could not hold word glosses: 4.',
  ]);
});

test.each([
  ['sigmorphon', 'out.flextext', 'flextext'],
  ['toolbox', 'OUT.EAF', 'eaf'],
  ['toolbox', 'out.txt', 'toolbox'],
  ['flextext', 'out.txt', 'flextext'],
  ['sigmorphon', 'out.csv', 'csv'],
  ['cldf', 'out.csv', 'cldf'],
  ['eaf', 'new/cldf-metadata.json', 'cldf'],
  ['jsonl', 'out.json', 'jsonl'],
  ['text', 'out.html', 'html'],
  ['text', 'out.tex', 'latex'],
  ['conllu', 'out', 'conllu'],
])('a %s file saved as %s is %s', (own, name, format) => {
  expect(outputFormatOf(own, { name })).toBe(format);
  expect(outputFormatOf(own, { name, to: 'jsonl' })).toBe('jsonl');
});

test.each([
  ['drops a morph', (line: string) => line.replace('ev-ler', 'ev')],
  ['breaks a sentence in two', (line: string) => line.replace('|house', '\n>|house')],
])('however often a writer %s, the file is written twice', (_, spoil) => {
  let lines = 0;
  const formats = formatsWith((line) => (lines++, spoil(line)));
  const document = formats.readDocument(Array(40).fill(SOURCE).join('\n'));
  const left: unknown[] = [];
  const onProblem = ({ line }: Problem) => left.push(line);
  formats.writeDocument(document, fillGaps(document.sentences), { onProblem });
  expect(left).toEqual(Array.from({ length: 40 }, (_, i) => 3 * i + 2));
  expect(lines).toBe(2 * 120);
});
