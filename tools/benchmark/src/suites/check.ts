import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { check, search, type Place, type Query } from '@glosskit/corpus';
import { secondOpinion, trainGlosser } from '@glosskit/glosser';
import type { Command } from 'commander';
import { withSlips, type Slip } from '../corpus/slips.js';
import { readSentences } from '../shared-task.js';
import { mean, printTable } from '../table.js';

const SENTENCES = 800;
const SLIPS = 30;
const FINDINGS_READ = 60;

function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function timed<T>(
  work: () => T | Promise<T>,
  clock = () => performance.now(),
): Promise<[T, number]> {
  const start = clock();
  return [await work(), clock() - start];
}

const keyOf = ({ sentence, word, morph }: Slip | Place): string => [sentence, word, morph].join();

async function measure(path: string, seed: number): Promise<number[]> {
  const { sentences, slips } = withSlips(readSentences(path).slice(0, SENTENCES), SLIPS, seed);
  const texts = [{ name: path, sentences }];
  const [, training] = await timed(() => trainGlosser(sentences), cpuMilliseconds);
  const [findings, checking] = await timed(() => check(texts, { secondOpinion }), cpuMilliseconds);
  const found = (places: Place[], kind?: Slip['kind']): number => {
    const keys = new Set(places.map(keyOf));
    return slips.filter((slip) => slip.kind === (kind ?? slip.kind) && keys.has(keyOf(slip)))
      .length;
  };
  const first = findings.slice(0, FINDINGS_READ);
  const byCounts = (await check(texts)).slice(0, FINDINGS_READ);
  const shares = [first, first.flatMap(({ places }) => places), byCounts].map(
    (places) => (100 * found(places)) / slips.length,
  );
  return [found(first, 'swapped'), found(first, 'misplaced'), ...shares, checking / training];
}

async function runCheck(folder: string, { seed }: { seed: string }): Promise<void> {
  const files = readdirSync(folder).filter((name) => name.endsWith('.txt'));
  const rows: number[][] = [];
  for (const file of files) rows.push(await measure(join(folder, file), Number(seed)));
  const means = rows[0].map((_, column) => mean(rows.map((row) => row[column])));
  const names = [...files.map((file) => basename(file, '.txt')), 'Mean'];
  printTable(
    `Of ${SLIPS} seeded slips, those among the first ${FINDINGS_READ} findings`,
    [
      'Corpus',
      'Swapped',
      'Misplaced',
      'Found, %',
      'With repeats, %',
      'Without a model, %',
      'CPU time, to training',
    ],
    [...rows, means].map((row, i) => [names[i], ...row.map((value) => Number(value.toFixed(1)))]),
  );
}

function commonest(values: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

/** Looks for what is commonest, since many hits take longest. */
async function runSearch(path: string): Promise<void> {
  const [sentences, reading] = await timed(() => readSentences(path));
  const sample = sentences.slice(0, SENTENCES);
  const words = sample
    .flatMap((sentence) => sentence.words)
    .filter(({ morphs }) => morphs.length > 1);
  const morph = commonest(words.map(({ morphs }) => morphs[0].form));
  const gloss = commonest(words.map(({ morphs }) => morphs[0].gloss ?? ''));
  const queries: Query[] = [
    { gloss },
    { morph, gloss },
    { word: commonest(words.map(({ form }) => form)) },
    { word: `${morph}*` },
    { word: `^${morph}.*[aeiou]$`, syntax: 'regex' },
    {
      translation: commonest(
        sample.flatMap(({ translation = '' }) => translation.match(/\p{Ll}+/gu) ?? []),
      ),
    },
  ];
  const rows: (string | number)[][] = [];
  for (const query of queries) {
    const [hits, time] = await timed(() => search([{ name: path, sentences }], query));
    rows.push([`\`${JSON.stringify(query)}\``, hits.length, Math.round(time)]);
  }
  const title = `${sentences.length} sentences, read in ${Math.round(reading)} ms`;
  printTable(title, ['Query', 'Sentences found', 'ms'], rows);
}

export function registerCheck(program: Command): void {
  program
    .command('check')
    .description('how many seeded slips `check` finds, and how long it takes')
    .argument('<folder>', "corpora in the shared task's format")
    .option('--seed <n>', 'chooses the slips', '1')
    .action(runCheck);
  program
    .command('search')
    .description('how long `search` takes on a corpus that is loaded')
    .argument('<file>', "a large corpus in the shared task's format")
    .action(runSearch);
}
