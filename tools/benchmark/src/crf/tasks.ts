import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseConllu } from '@glosskit/conllu';
import { isGrammatical, type Sentence } from '@glosskit/igt-format';
import { readSentences, taskPath } from '../shared-task.js';

/** For each item, its label and then its attributes. */
export type Rows = string[][];

export interface Task {
  name: string;
  train: Rows[];
  dev: Rows[];
}

const shapeOf = (word: string) =>
  word
    .replace(/\p{Ll}+/gu, 'a')
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/\p{N}+/gu, '0');

function characterNgrams(word: string): string[] {
  const letters = [...`^${word.toLowerCase()}$`];
  const ngrams = [1, 2, 3, 4, 5].flatMap((n) =>
    letters.slice(n - 1).map((_, start) => `n=${letters.slice(start, start + n).join('')}`),
  );
  return [...new Set(ngrams)];
}

/** The combined tags, from character 1- to 5-grams and the words and shapes within two. */
export function guaSpaTask(folder: string): Task {
  const read = (file: string) =>
    parseConllu(readFileSync(join(folder, file), 'utf8')).sentences.map(({ rows }) =>
      rows.map((row, t) => [
        row.TAG ?? '',
        'bias',
        ...characterNgrams(row.FORM ?? ''),
        ...[-2, -1, 0, 1, 2].flatMap((offset) => {
          const word = rows[t + offset]?.FORM ?? '';
          return [`w${offset}=${word.toLowerCase()}`, `s${offset}=${shapeOf(word)}`];
        }),
      ]),
    );
  return { name: 'GUA-SPA', train: read('gua_spa_train.txt'), dev: read('gua_spa_dev_gold.txt') };
}

function morphRows({ words }: Sentence): Rows {
  const morphs = words.flatMap((word) =>
    word.morphs.map(({ form, gloss = '' }, place) => ({ form, gloss, place, word })),
  );
  return morphs.map(({ form, gloss, place, word }, t) => {
    const at = (offset: number) => morphs[t + offset]?.form ?? '';
    return [
      isGrammatical(gloss) ? gloss : 'STEM',
      'bias',
      ...[-2, -1, 0, 1, 2].map((offset) => `m${offset}=${at(offset)}`),
      `before=${at(-1)}|${form}`,
      `after=${form}|${at(1)}`,
      `word=${word.form}`,
      `place=${place}`,
      `left=${word.morphs.length - place}`,
      `start=${form.slice(0, 2)}`,
      `end=${form.slice(-2)}`,
    ];
  });
}

/** Each morph's grammatical gloss, or STEM, from the morphs within two and its place in its word. */
export function tsezTask(repository: string, sentences: number): Task {
  const read = (split: 'train' | 'dev') =>
    readSentences(taskPath(repository, 'ddo', `${split}-track2-uncovered`))
      .map(morphRows)
      .filter((rows) => rows.length > 0);
  return { name: 'Tsez', train: read('train').slice(0, sentences), dev: read('dev') };
}

/** Repeats the data. Each copy renames the attributes seen once, so the model grows as on new text. */
export function* repeated(sequences: Rows[], copies: number): Generator<Rows> {
  yield* sequences;
  const counts = new Map<string, number>();
  for (const name of sequences.flat(2)) counts.set(name, (counts.get(name) ?? 0) + 1);
  for (let copy = 1; copy < copies; copy++) {
    const rename = (name: string) => (counts.get(name) === 1 ? `${name}#${copy}` : name);
    for (const rows of sequences)
      yield rows.map(([label, ...rest]) => [label, ...rest.map(rename)]);
  }
}
