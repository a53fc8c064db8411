import {
  approved,
  copyWord,
  isPunctuation,
  otherValues,
  parseWord,
  type Morph,
  type Sentence,
  type Word,
} from '@glosskit/igt-format';
import { readDocument, writeDocument, type FormatOptions } from '@glosskit/igt-format/node';

/** Each sentence as `ev/house ler/PL?`, with `?` after a guess and `|` between words. */
export function summary(sentences: readonly Sentence[]) {
  const morph = ({ form, gloss, origin }: Morph) =>
    `${form}${gloss === undefined ? '' : `/${gloss}`}${origin === 'model' ? '?' : ''}`;
  const word = ({ form, morphs, gloss }: Word) =>
    (morphs.map(morph).join(' ') || `(${form})`) + (gloss === undefined ? '' : ` [${gloss}]`);
  return sentences.map(({ words }) => words.map(word).join(' | ').normalize('NFC'));
}

export function mapWords(
  sentences: readonly Sentence[],
  change: (word: Word, index: number) => Word,
) {
  let index = 0;
  return sentences.map((sentence) => ({
    ...sentence,
    words: sentence.words.map((word) => change(word, index++)),
  }));
}

export function guess(form: string, segmentation: string, gloss: string, confidence = 0.9): Word {
  const morphs = parseWord(form, segmentation, gloss).morphs.map((morph): Morph => ({
    ...morph,
    origin: 'model',
  }));
  return { form, morphs, origin: 'model', confidence };
}

const WORDS = new Map([
  ['evler', ['ev-ler', 'house-PL']],
  ['yandı', ['yan-dı', 'burn-PST']],
  ['kediler', ['kedi-ler', 'cat-PL']],
  ['geldi', ['gel-di', 'come-PST']],
  ['miş', ['miş', 'EVID']],
]);
const MORPHS = new Map([
  ['dı', 'PST'],
  ['ler', 'PL'],
  ['yan', 'burn'],
  ['ev', 'house'],
]);

/** Fills the fixtures' gaps as a glosser would. */
export function fillGaps(sentences: readonly Sentence[]) {
  return mapWords(sentences, (word) => {
    const known = WORDS.get(word.form.toLowerCase().replace('.', ''));
    if (word.morphs.length === 0)
      return known && !isPunctuation(word.form) ? guess(word.form, known[0], known[1]) : word;
    if (word.morphs.every(({ gloss }) => gloss !== undefined)) return word;
    const morphs = word.morphs.map((morph): Morph =>
      morph.gloss === undefined
        ? { ...morph, gloss: MORPHS.get(morph.form), origin: 'model' }
        : morph,
    );
    return { ...word, morphs, confidence: 0.6 };
  });
}

export const approveAll = (sentences: readonly Sentence[]) => mapWords(sentences, approved);

/** Reads a file, changes its sentences, and writes them back. */
export function rewrite(
  source: string,
  change: (sentences: Sentence[]) => Sentence[],
  options: FormatOptions = {},
) {
  const document = readDocument(source, options);
  return writeDocument(document, change(document.sentences));
}

export const summaryOf = (source: string, options: FormatOptions = {}) =>
  summary(readDocument(source, options).sentences);

/** The lines of `before` that `after` does not have in the same order. */
export function lostLines(before: string, after: string) {
  const lines = after.split('\n');
  let next = 0;
  return before.split('\n').filter((line) => {
    const found = lines.indexOf(line, next);
    if (found >= 0) next = found + 1;
    return found < 0;
  });
}

export function failureOf(work: () => unknown) {
  try {
    work();
  } catch (error) {
    return error as { code: string; message: string; remedy: string; line?: number };
  }
  throw new Error('Nothing was thrown.');
}

/** Gives each unanalysed word the values of an equal one in `corpus`, all as guesses. */
export function guessFrom(corpus: readonly Sentence[]) {
  const words = corpus.flatMap((sentence) => sentence.words);
  const known = new Map(
    words
      .filter(({ morphs, gloss }) => morphs.length > 0 && !gloss)
      .map((word) => [word.form, word]),
  );
  const fill = (word: Word): Word => {
    const model = known.get(word.form);
    if (!model || word.morphs.length > 0 || word.gloss !== undefined) return word;
    const copy = copyWord(model);
    for (const owner of [copy, ...copy.morphs, ...otherValues(copy)]) owner.origin = 'model';
    return copy;
  };
  return (sentences: readonly Sentence[]) =>
    sentences.map((own) => (own.unalignedGloss ? own : mapWords([own], fill)[0]));
}
