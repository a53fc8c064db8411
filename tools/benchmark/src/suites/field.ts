import { pathToFileURL } from 'node:url';
import { mostFrequentGlosser } from '@glosskit/glosser';
import { expectedCalibrationError, type Outcome } from '@glosskit/metrics';
import type { Command } from 'commander';
import { trainGlosser } from '../glossing/train.js';
import { outcomesOf, shareRight, split } from '../field/accuracy.js';
import { readCorpora, type FieldCorpus } from '../field/corpora.js';
import {
  effortOn,
  FIRST_SENTENCES,
  LAST_SENTENCE,
  LookupGuesser,
  timing,
} from '../field/effort.js';
import type { WordEffort } from '../field/effort.js';
import { mean, printTable } from '../table.js';

type Train = typeof trainGlosser;

const SIZES = [30, 200];

/** A corpus's figures, and the outcomes from which calibration is pooled, each under its heading. */
interface Result {
  figures: Record<string, number>;
  outcomes: Record<string, Outcome[]>;
  /** The milliseconds of each call, by method. */
  times?: Record<string, number[]>;
}

async function accuracyOn({ sentences }: FieldCorpus, train: Train): Promise<Result> {
  const result: Result = { figures: {}, outcomes: {} };
  for (const size of SIZES) {
    const [training, gold] = split(sentences, size);
    const glosser = await train(training);
    for (const input of ['segmented', 'raw'] as const) {
      const outcomes = await outcomesOf(glosser, gold, input);
      result.outcomes[`${size}, ${input}`] = outcomes;
      result.figures[`${size}, ${input}`] = shareRight(outcomes);
    }
    const lookup = await outcomesOf(mostFrequentGlosser(training), gold, 'raw');
    result.figures[`${size}, raw: lookup`] = shareRight(lookup);
  }
  return result;
}

async function effortOver({ sentences }: FieldCorpus, train: Train): Promise<Result> {
  const first = sentences.slice(0, FIRST_SENTENCES);
  const glosser = await train(first);
  const times: Record<string, number[]> = { complete: [], learn: [] };
  const timed = timing(glosser, times);
  const lookup = new LookupGuesser();
  for (const sentence of first) lookup.learn(sentence);
  const own: WordEffort[] = [];
  const lookups: WordEffort[] = [];
  for (const sentence of sentences.slice(FIRST_SENTENCES, LAST_SENTENCE)) {
    own.push(...(await effortOn(timed, sentence)));
    lookups.push(...lookup.effortOn(sentence));
    timed.learn(sentence);
    lookup.learn(sentence);
  }
  return {
    figures: {
      Corrections: mean(own.map(({ keys }) => Math.sign(keys))),
      'Not among five': mean(own.map(({ isShown }) => Number(!isShown))),
      Keys: mean(own.map(({ keys }) => keys)),
      'Lookup: corrections': mean(lookups.map(({ keys }) => Math.sign(keys))),
      'Lookup: keys': mean(lookups.map(({ keys }) => keys)),
    },
    times,
    outcomes: { 'Learning, raw': own.flatMap(({ outcome }) => outcome ?? []) },
  };
}

function print(title: string, corpora: FieldCorpus[], results: Result[]): void {
  const columns = Object.keys(results[0].figures);
  const row = (name: string, among: Result[]): string[] => [
    name,
    ...columns.map((column) =>
      (100 * mean(among.map(({ figures }) => figures[column]))).toFixed(1),
    ),
  ];
  const rows = corpora.map(({ name }, i) => row(name, [results[i]]));
  printTable(title, ['Corpus', ...columns], [...rows, row('Mean', results)]);
  printTable(
    'Expected calibration error of word confidence, pooled, in ten bins',
    ['Setting', 'Error'],
    Object.keys(results[0].outcomes).map((setting) => [
      setting,
      expectedCalibrationError(results.flatMap(({ outcomes }) => outcomes[setting])).toFixed(3),
    ]),
  );
  const rowOf = (call: string): string[] => {
    const times = results.flatMap((result) => result.times?.[call] ?? []).sort((a, b) => a - b);
    return [call, ...[0.5, 0.99].map((share) => times.at(share * times.length)?.toFixed(1) ?? '')];
  };
  if (results[0].times)
    printTable(
      'Milliseconds',
      ['Call', 'Median', '99th percentile'],
      ['complete', 'learn'].map(rowOf),
    );
}

export function registerField(program: Command): void {
  const measures = [
    ['field', 'Word accuracy, by training sentences and input (%)', accuracyOn],
    ['effort', 'Effort for 100 words, learning each sentence after it is corrected', effortOver],
  ] as const;
  for (const [name, title, measure] of measures) {
    program
      .command(name)
      .description(title)
      .argument('<folder>', "small corpora, as .txt files in the shared task's format")
      .option('--glosser <file>', "measure another build: its glosser's dist/index.js")
      .action(async (folder: string, flags: { glosser?: string }) => {
        const build = flags.glosser
          ? ((await import(pathToFileURL(flags.glosser).href)) as { trainGlosser: Train })
          : { trainGlosser };
        const corpora = readCorpora(folder);
        const results: Result[] = [];
        for (const corpus of corpora) results.push(await measure(corpus, build.trainGlosser));
        print(title, corpora, results);
      });
  }
}
