import { basename } from 'node:path';
import { covered, otherValues, type Sentence, type Word } from '@glosskit/igt-format';
import { openFile } from '@glosskit/igt-format/node';
import type { Command } from 'commander';
import { trainGlosser } from '../glossing/train.js';
import { printTable } from '../table.js';

const FEWEST_CELLS = 20;

interface Cell {
  line: string;
  /** Where it stands in the text, and the form of its morph or word. */
  place: string;
  form: string;
  text: string;
}

const isOfMorph = (line: string): boolean => /^(pos|entry|m\..*)$/.test(line);

function cellsOf(sentences: readonly Sentence[]): Cell[] {
  return sentences.flatMap(({ words }, i) =>
    words.flatMap((word, j) =>
      otherValues(word).map(({ line, place, text }) => ({
        line,
        place: `${line} ${i} ${j} ${place}`,
        form: (isOfMorph(line) ? word.morphs[place] : word).form.toLowerCase(),
        text: text.normalize(),
      })),
    ),
  );
}

function commonest(cells: readonly Cell[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { text } of cells) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).at(0)?.[0];
}

const isGlossed = ({ morphs }: Word): boolean =>
  morphs.length > 0 && morphs.every(({ gloss }) => gloss !== undefined);

function withGlossesOnly(gold: Sentence): Sentence {
  const sentence = covered(gold);
  sentence.words.forEach(({ morphs }, i) => {
    morphs.forEach((morph, j) => (morph.gloss = gold.words[i].morphs[j].gloss));
  });
  return sentence;
}

async function rowsFor(path: string): Promise<(string | number)[][]> {
  const { sentences: all } = await openFile(path);
  const sentences = all.filter(({ words }) => words.some(isGlossed));
  const train = sentences.splice(0, Math.floor((2 * sentences.length) / 3));
  if (train.length === 0) return [[basename(path), 'no glossed sentences']];
  const glosser = await trainGlosser(train);
  const guessesFrom = async (input: Sentence[]): Promise<Map<string, string>> => {
    const glossed = await glosser.gloss(input, { minConfidence: 0, alternatives: 0 });
    return new Map(cellsOf(glossed).map(({ place, text }) => [place, text]));
  };
  const fromMorphs = await guessesFrom(sentences.map((one) => covered(one)));
  const fromGlosses = await guessesFrom(sentences.map(withGlossesOnly));
  const known = cellsOf(train);
  const gold = cellsOf(
    sentences.map((one) => ({
      ...one,
      words: one.words.map((word) => (isGlossed(word) ? word : { form: word.form, morphs: [] })),
    })),
  ).filter(({ text }) => text !== '');
  return [...new Set(gold.map(({ line }) => line))].flatMap((line) => {
    const [seen, cells] = [known, gold].map((list) => list.filter((cell) => cell.line === line));
    if (Math.min(seen.length, cells.length) < FEWEST_CELLS) return [];
    const lookup = ({ form }: Cell) => commonest(seen.filter((cell) => cell.form === form));
    const score = (guess: (cell: Cell) => string | undefined): string =>
      ((100 * cells.filter((cell) => guess(cell) === cell.text).length) / cells.length).toFixed(1);
    const scores = [fromMorphs, fromGlosses].map((from) => score(({ place }) => from.get(place)));
    return [[basename(path), `\`${line}\``, cells.length, score(lookup), ...scores]];
  });
}

export function registerLines(program: Command): void {
  program
    .command('lines')
    .description("accuracy of the lines beside the glosses, on each file's last third")
    .argument('<file...>', 'glossed FLEx, Toolbox or ELAN files')
    .action(async (paths: string[]) => {
      const rows: (string | number)[][] = [];
      for (const path of paths) rows.push(...(await rowsFor(path)));
      printTable(
        'Values right (%)',
        ['File', 'Line', 'Values', 'Most frequent', 'Given morphs', 'Given glosses'],
        rows,
      );
    });
}
