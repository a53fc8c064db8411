import { applyGuessMark, applyGuessNote, approved, guessMark } from '@glosskit/igt-format';
import { guessNote, isGuessed, parseTiers, parseWord, withoutGuesses } from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';
import { readDocument, writeDocument, writeSentences } from '@glosskit/igt-format/formats';
import fc from 'fast-check';
import { guess, summary } from './formats/support.js';

const houses = () => parseWord('evler', 'ev-ler', 'house-PL');
const guessedHouses = () => guess('evler', 'ev-ler', 'house-PL');
const came = () => parseWord('geldi', 'gel-di', 'come-PST');

/** Which words are guesses once `edit` has changed a file that was written with `words`. */
function guessesAfter(words: Word[], edit: (words: Word[]) => Word[]) {
  const sentence = { words: edit(words.map(approved)) };
  applyGuessNote(sentence, guessNote({ words }));
  return sentence.words.map((word) => Number(isGuessed(word))).join('');
}

test('inserting and deleting other words moves no mark', () => {
  const other = fc.constantFrom(came(), parseWord('su'));
  fc.assert(
    fc.property(fc.array(other), fc.array(other), fc.array(other), (old, before, after) => {
      const edit = (words: Word[]) => [...before, words[old.length], ...after].map(approved);
      expect(guessesAfter([...old, guessedHouses()], edit)).toBe(
        `${'0'.repeat(before.length)}1${'0'.repeat(after.length)}`,
      );
    }),
  );
});

test.each([
  ['gloss', parseWord('evler', 'ev-ler', 'home-PL')],
  ['division', parseWord('evler', 'evl-er', 'house-PL')],
  ['boundary', parseWord('evler', 'ev=ler', 'house=PL')],
])('a word whose %s a person has edited is theirs', (_, edited) => {
  expect(guessesAfter([guessedHouses()], () => [edited])).toBe('0');
});

test('a guess and a person’s equal word never pass for each other', () => {
  const words = [houses(), came(), came(), guessedHouses()];
  const edited = parseWord('evler', 'ev-ler', 'home-PL');
  expect(guessesAfter(words, (own) => [came(), came(), came(), ...own])).toBe('0000001');
  expect(guessesAfter(words, (own) => own.with(3, edited))).toBe('0000');
  expect(guessesAfter(words, (own) => own.with(0, edited))).toBe('0001');
  expect(guessesAfter(words, (own) => own.slice(1))).toBe('001');
});

test.each([undefined, 'model'] as const)(
  'a guess stays one when another line, by %s, is read as the gloss',
  (origin) => {
    const wordOf = (gloss: string, name: string, value: string): Word => ({
      form: 'ev',
      morphs: [{ form: 'ev', boundary: '', gloss, lines: { [name]: { value } } }],
    });
    const marked = wordOf('house', 'gn', 'casa');
    Object.assign(marked.morphs[0], { origin: 'model', lines: { gn: { value: 'casa', origin } } });
    const sentence = { words: [wordOf('casa', 'ge', 'house')] };
    applyGuessNote(sentence, guessNote({ words: [marked] }));
    expect(sentence.words[0].morphs).toEqual([
      {
        form: 'ev',
        boundary: '',
        gloss: 'casa',
        origin,
        lines: { ge: { value: 'house', origin: 'model' } },
      },
    ]);
  },
);

describe('each value has its own origin', () => {
  const mixed = (): Word => ({
    form: 'evler',
    origin: undefined,
    meaning: 'houses',
    meaningOrigin: 'model',
    partOfSpeech: 'N',
    morphs: [
      { form: 'ev', boundary: '', gloss: 'house', origin: 'model', partOfSpeech: 'n' },
      {
        ...{
          form: 'ler',
          boundary: '-',
          gloss: 'PL',
          partOfSpeech: 'sfx',
          partOfSpeechOrigin: 'model',
        },
        lines: { 'Gloss (es)': { value: 'PL', origin: 'model' }, note: { value: 'rare' } },
      },
    ],
  });
  const sentenceOf = (word: Word): Sentence => ({ text: 'evler', words: [word] });

  test('which a mark restores', () => {
    const word = approved(mixed());
    applyGuessMark(word, guessMark(mixed()));
    expect(word).toEqual(mixed());
  });

  test('until a person edits one', () => {
    const word = approved(mixed());
    word.morphs[1].partOfSpeech = 'num';
    applyGuessMark(word, guessMark(mixed()));
    expect(isGuessed(word)).toBe(false);
  });

  test('and removing guesses removes exactly those', () => {
    const sentence = sentenceOf(mixed());
    expect(withoutGuesses(sentence).words).toEqual([
      {
        form: 'evler',
        partOfSpeech: 'N',
        morphs: [
          { form: 'ev', boundary: '', partOfSpeech: 'n' },
          { form: 'ler', boundary: '-', gloss: 'PL', lines: { note: { value: 'rare' } } },
        ],
      },
    ]);
    expect(sentence).toEqual(sentenceOf(mixed()));
  });

  test.each(['jsonl', 'conllu'])('in %s too', (format) => {
    const [read] = readDocument(writeSentences([sentenceOf(mixed())], format)).sentences;
    expect(withoutGuesses(read).words).toMatchObject(withoutGuesses(sentenceOf(mixed())).words);
    expect(guessMark(read.words[0])).toBe(guessMark(mixed()));
  });

  test('a person’s gloss goes back to the word when its guessed morphs are removed', () => {
    expect(withoutGuesses(sentenceOf({ ...houses(), origin: 'model' })).words).toEqual([
      { form: 'evler', morphs: [], gloss: 'house-PL' },
    ]);
  });

  test('in older JSON Lines, what came with a guessed gloss is a guess', () => {
    const morph = { form: 'ev', gloss: 'house', origin: 'model', partOfSpeech: 'n', lexeme: {} };
    const { sentences } = readDocument(
      JSON.stringify({ words: [{ form: 'ev', morphs: [morph] }] }),
    );
    expect(withoutGuesses(sentences[0]).words[0].morphs).toEqual([{ form: 'ev', boundary: '' }]);
  });
});

describe('shared-task files', () => {
  const source =
    '\\t evler geldi\r\n\\m *** gel-di\r\n\\g *** come-PST\r\n\\l The houses came.\r\n';
  const rewritten = (text: string, word: Word) => {
    const document = readDocument(text);
    const [sentence] = document.sentences;
    return writeDocument(document, [{ ...sentence, words: sentence.words.with(0, word) }]);
  };

  test('mark guesses on a line that the official loader skips', () => {
    const glossed = rewritten(source, guessedHouses());
    // It reads a line by its first two characters, and ends a sentence at \l.
    expect(glossed.match(/^\\./gm)).toEqual(['\\t', '\\m', '\\g', '\\a', '\\l']);
    expect(summary(readDocument(glossed).sentences)).toEqual([
      'ev/house? ler/PL? | gel/come di/PST',
    ]);
    expect(rewritten(glossed, parseWord('evler'))).toBe(source);
  });

  test('keep a part of speech that is given for a whole word', () => {
    const document = readDocument('\\t evler\n\\p N\n');
    const [sentence] = document.sentences;
    const words = [{ ...sentence.words[0], ...guessedHouses() }];
    expect(writeDocument(document, [{ ...sentence, words }])).toContain(
      '\\m ev-ler\n\\p N\n\\g house-PL\n',
    );
  });
});

describe('in a file', () => {
  const guessed = { origin: 'model' } as const;

  test('guesses on an ELAN tier stay guesses when the tier is renamed', () => {
    const lines = { tone: { value: 'H', ...guessed }, note: { value: 'old' } };
    const morphs = [{ form: 'ev', boundary: '', gloss: 'house', lines }] as Word['morphs'];
    const source = writeSentences([{ text: 'ev', words: [{ form: 'ev', morphs }] }], 'eaf');
    const { sentences } = readDocument(source.replace('TIER_ID="tone"', 'TIER_ID="pitch"'));
    expect(sentences[0].words[0].morphs[0].lines).toEqual({ pitch: lines.tone, note: lines.note });
  });

  test.each(['eaf', 'toolbox'])('%s keeps an unknown morph among known ones', (format) => {
    const sentence = parseTiers({ text: 'xkan', segmentation: 'x-???-an', gloss: 'TAM-???-ITR' });
    const [{ words }] = readDocument(writeSentences([sentence], format)).sentences;
    expect(words[0].morphs.map(({ form }) => form)).toEqual(['x', '???', 'an']);
  });
});
