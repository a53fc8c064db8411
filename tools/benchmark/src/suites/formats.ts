import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { loadGlosser } from '@glosskit/glosser';
import { GlosskitError, LIMITS, type Format, type Sentence } from '@glosskit/igt-format';
import { FORMAT_NAMES, OUTPUT_FORMAT_NAMES } from '@glosskit/igt-format/formats';
import { readDocument, saveSentences, writeDocument } from '@glosskit/igt-format/formats';
import type { Command } from 'commander';
import { readSentences } from '../shared-task.js';
import { printTable } from '../table.js';
import { describe, glosskit, inScratchFolder, measure, medianOf } from '../timing/process.js';
import { THIS_CHECKOUT } from '../timing/process.js';

interface Options {
  words: number[];
  only?: string[];
}

/** The corpus, repeated until it has so many words, with every fifth word left to gloss. */
function withGaps(corpus: readonly Sentence[], count: number): Sentence[] {
  const sentences: Sentence[] = [];
  for (let i = 0, words = 0; words < count; i++) {
    const sentence = corpus[i % corpus.length];
    const gapped = sentence.words.map((word) =>
      words++ % 5 === 0 ? { form: word.form, morphs: [] } : word,
    );
    sentences.push({ ...sentence, words: gapped });
  }
  return sentences;
}

const command = (...args: string[]): string[] => glosskit(THIS_CHECKOUT, ...args);

function refused(error: unknown): undefined {
  if (error instanceof GlosskitError && error.code === 'too-large') return undefined;
  throw error;
}

function costOfGlossing(file: string, folder: string): string {
  const measured = measure(command('gloss', file, '-m', 'model', '-o', 'output'), folder);
  rmSync(join(folder, 'output'));
  return describe({ ...measured, seconds: measured.cpuSeconds });
}

async function printSizes(corpus: string, { words, only }: Options, folder: string): Promise<void> {
  const sentences = readSentences(corpus).filter((own) => own.unalignedGloss === undefined);
  measure(command('train', corpus, '-o', 'model'), folder);
  const rows: string[][] = [];
  for (const format of only ?? FORMAT_NAMES.filter((name) => OUTPUT_FORMAT_NAMES.includes(name))) {
    const cells = [];
    for (const count of words) {
      console.error(format, count);
      const file = join(folder, 'input');
      const saved = await saveSentences(withGaps(sentences, count), { to: format }).catch(refused);
      const bytes = saved?.bytes ?? new Uint8Array();
      writeFileSync(file, bytes);
      cells.push(saved ? `${Math.round(bytes.length / 2 ** 20)} MB` : '');
      cells.push(
        !saved || bytes.length > LIMITS.fileBytes ? 'past the limit' : costOfGlossing(file, folder),
      );
      console.error(...cells.slice(-2));
    }
    rows.push([`\`${format}\``, ...cells]);
  }
  const header = words.flatMap((count) => [`${count.toLocaleString('en')} words`, '`gloss`']);
  printTable('Reading, glossing, checking and writing', ['Format', ...header], rows);
}

/** The check reads the result and compares it with what was meant: a write, less the bare update. */
async function printCheck(file: string, folder: string): Promise<void> {
  const original = readDocument(readFileSync(file, 'utf8'));
  const count = original.sentences.reduce((sum, { words }) => sum + words.length, 0);
  // An analysis cannot be taken off lines that do not align.
  const faulty = new Set(
    original.problems.map(({ line = 0 }) =>
      original.sentences.findLastIndex((own) => (own.line ?? 0) <= line),
    ),
  );
  const gapped = withGaps(original.sentences, count).map((own, i) =>
    faulty.has(i) ? original.sentences[i] : own,
  );
  const source = writeDocument(original, gapped);
  writeFileSync(join(folder, 'gapped'), source);
  measure(command('train', 'gapped', '-o', 'own-model'), folder);
  const whole = medianOf(() => measure(command('gloss', 'gapped', '-m', 'own-model'), folder));
  const document = readDocument(source);
  const glosser = loadGlosser(readFileSync(join(folder, 'own-model')));
  const glossed = await glosser.gloss(document.sentences, { alternatives: 0 });
  const format = (await import(`@glosskit/igt-format/${document.format}`)) as Record<
    string,
    Format
  >;
  const secondsOf = (work: () => unknown): number =>
    medianOf(() => {
      const start = performance.now();
      work();
      return { seconds: (performance.now() - start) / 1000 };
    }).seconds;
  const check =
    secondsOf(() => writeDocument(document, glossed)) -
    secondsOf(() => format[document.format].update(source, glossed));
  const added = `${((100 * check) / (whole.seconds - check)).toFixed(0)}%`;
  const row = [count, `${whole.seconds.toFixed(2)} s`, `${check.toFixed(2)} s`, added];
  printTable(
    `The check, on ${basename(file)}`,
    ['Words', '`gloss`', 'The check', 'It adds'],
    [row],
  );
}

export function registerFormats(program: Command): void {
  program
    .command('formats')
    .description('CPU time and peak memory of gloss in each format, at the size of a large project')
    .argument('<corpus>', 'a shared-task file, which is repeated to each size')
    .option('--words <n,n>', 'the sizes', (list) => list.split(',').map(Number), [50_000, 500_000])
    .option('--only <format...>', 'these formats alone')
    .action((corpus: string, options: Options) =>
      inScratchFolder((folder) => printSizes(resolve(corpus), options, folder)),
    );
  program
    .command('write-check')
    .description('what the check of a write adds to the time of gloss')
    .argument('<file>', 'a glossed file in a text format')
    .action((file: string) => inScratchFolder((folder) => printCheck(file, folder)));
}
