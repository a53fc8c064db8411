import { GlosskitError } from '@glosskit/core';
import { parseTiers, parseWord, type Sentence } from '@glosskit/igt-format';
import fc from 'fast-check';
import { joinSentences, mended, sentenceLines, splitSentence } from '../src/edit/sentences.js';
import { respelt, retranscribed } from '../src/edit/transcription.js';
import { typedInto } from '../src/edit/typing.js';
import { analysisOf } from './support.js';

const SEGMENTATION = { line: 'segmentation', place: 0 };
const GLOSS = { line: 'gloss', place: 0 };

const shown = ({ words }: Sentence) =>
  words.map((word) => (word.morphs.length > 0 ? `${word.form} ${analysisOf(word)}` : word.form));

describe('typing', () => {
  const word = parseWord('лагьана', 'лагьа-на', 'tell-AOR');
  const typed = (segmentation: string, gloss: string) =>
    typedInto(typedInto(word, SEGMENTATION, segmentation), GLOSS, gloss);

  test.each([
    ['лагьа=на', 'say', 'лагьа=на say=AOR'],
    ['лагьа–на', 'say–PST', 'лагьа-на say-PST'],
    ['лагьа － на', 'say - PST', 'лагьа-на say-PST'],
    ['лагь-ана', 'say', 'лагь-ана say-***'],
    ['лагьана', 'speak up', 'лагьана speak.up'],
    ['ла<гьа>на', 'say<PL>', 'ла<гьа>на say<PL>'],
  ])('stores %s with %s as meant', (segmentation, gloss, expected) => {
    expect(analysisOf(typed(segmentation, gloss))).toBe(expected);
  });

  test.each([
    ['лагьа-на', 'say=AOR', 'boundary-mismatch'],
    ['лагьа--на', 'say', 'empty-morph'],
    ['лагьа-', 'say', 'empty-morph'],
    ['лагьа-на', 'say--AOR', 'empty-gloss'],
    ['лагьа на', 'say', 'space-in-word'],
    ['лагьана', 'say-AOR', 'misaligned-word'],
    ['лагьана', 'x'.repeat(501), 'too-large'],
  ])('refuses %s with %s', (segmentation, gloss, code) => {
    expect(() => typed(segmentation, gloss)).toThrow(expect.objectContaining({ code }));
  });

  test('keeps a hyphen in a gloss that the project has', () => {
    expect(typedInto(word, GLOSS, 'sister-in-law', () => true).morphs[0].gloss).toBe(
      'sister-in-law',
    );
  });

  test('drops the guesses that went with the old gloss, and keeps a person’s values', () => {
    const guessed = { lexeme: { citationForm: 'лугьун' }, lexemeOrigin: 'model' as const };
    const morphs = word.morphs.with(0, { ...word.morphs[0], ...guessed, partOfSpeech: 'v' });
    expect(typedInto({ ...word, morphs }, GLOSS, 'say').morphs[0]).toEqual({
      form: 'лагьа',
      boundary: '',
      gloss: 'say',
      partOfSpeech: 'v',
    });
  });

  test('anything typed is refused with a remedy, or leaves no morph empty', () => {
    const text = fc.string({ unit: fc.constantFrom(...'aб -=~<>–.*'), maxLength: 8 });
    fc.assert(
      fc.property(text, text, (segmentation, gloss) => {
        try {
          expect(typed(segmentation, gloss).morphs.map(({ form }) => form)).not.toContain('');
        } catch (error) {
          if (!(error instanceof GlosskitError)) throw error;
          expect(error.remedy).not.toBe('');
        }
      }),
    );
  });
});

describe('sentences', () => {
  const sentence = parseTiers({
    text: 'Kediler evde uyudu.',
    segmentation: 'kedi-ler ev-de uyu-du',
    gloss: 'cat-PL house-LOC sleep-PST',
    translation: 'Cats slept at home.',
  });
  const [cats, home, slept] = shown(sentence);

  test.each([
    ['Kediler dün evde uyudu.', [cats, 'dün', home, slept]],
    ['Kediler uyudu.', [cats, slept]],
    ['Kediler evte uyudu!', [cats, 'evte ev-te house-LOC', 'uyudu! uyu-du sleep-PST']],
    ['Kediler bahçeye uyudu.', [cats, 'bahçeye', slept]],
    ['Kediler ev de uyudu.', [cats, 'ev ev house', 'de de LOC', slept]],
    ['Kediler evdeuyudu.', [cats, 'evdeuyudu. ev-de-uyu-du house-LOC-sleep-PST']],
  ])('retranscribing as “%s” keeps the analyses that still hold', (text, expected) => {
    expect(shown(retranscribed(sentence, text))).toEqual(expected);
  });

  test('punctuation stays apart, or left out, where the sentence has it so', () => {
    const withForms = (...forms: string[]) => ({
      text: 'Ev, yandı.',
      words: forms.map((form) => parseWord(form)),
    });
    expect(shown(retranscribed(withForms('Ev', ',', 'yandı', '.'), 'Ev dün yandı!'))).toEqual([
      'Ev',
      'dün',
      'yandı',
      '!',
    ]);
    expect(shown(retranscribed(withForms('Ev', 'yandı'), 'Ev, dün yandı!'))).toEqual([
      'Ev',
      'dün',
      'yandı',
    ]);
  });

  test('a text with no spaces keeps its words', () => {
    const words = [parseWord('我们', '我们', '1PL'), parseWord('吃饭', '吃饭', 'eat')];
    expect(shown(retranscribed({ text: '我们吃饭', words }, '我们吃饭了'))).toEqual([
      '我们 我们 1PL',
      '吃饭了 吃饭了 eat',
    ]);
  });

  test('respelling a word changes the text too', () => {
    expect(respelt(sentence, 0, 1, 'Kedi ler').text).toBe('Kedi ler evde uyudu.');
    expect(respelt(sentence, 0, 2, 'Kedilerevde').text).toBe('Kedilerevde uyudu.');
  });

  test('a split shares out the text and time, and a join puts them back', () => {
    const timed = { ...sentence, id: '7', time: { start: 0, end: 900 } };
    const [first, second] = splitSentence(timed, 1);
    expect(first).toMatchObject({ text: 'Kediler', id: '7', time: { end: 300 } });
    expect(second).toEqual({
      text: 'evde uyudu.',
      words: sentence.words.slice(1),
      time: { start: 300, end: 900 },
    });
    expect(joinSentences(first, second)).toEqual(timed);
    expect(() => splitSentence(timed, 0)).toThrow('already starts');
    expect(() => joinSentences(first, { ...second, speaker: 'B' })).toThrow('speakers');
  });

  test('a misaligned sentence is repaired only by lines that align', () => {
    const broken = parseTiers({
      text: 'evde uyudu',
      segmentation: 'ev-de uyu-du',
      gloss: 'at home-LOC sleep-PST',
    });
    const lines = sentenceLines(broken);
    expect(() => mended(broken, lines)).toThrow('2 words but 3 glosses');
    expect(mended(broken, { ...lines, translation: 'Slept.' }).unalignedGloss).toBe(lines.gloss);
    const repaired = mended(broken, { ...lines, gloss: 'home-LOC sleep-PST' });
    expect(repaired).toEqual(parseTiers({ ...lines, gloss: 'home-LOC sleep-PST' }));
  });

  test('any retranscription leaves words that spell the text', () => {
    const token = fc.constantFrom(
      'Kediler',
      'kedi',
      'ler',
      'evde',
      'ev',
      'uyudu.',
      'uyudu',
      ',',
      'x',
    );
    fc.assert(
      fc.property(fc.array(token, { minLength: 1, maxLength: 6 }), (tokens) => {
        const { words } = retranscribed(sentence, tokens.join(' '));
        expect(words.map(({ form }) => form)).toEqual(tokens);
      }),
    );
  });
});
