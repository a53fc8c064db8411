import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Option, type Command } from 'commander';
import { coveragePlot, printConfidence } from '../glossing/confidence.js';
import type { Measurement } from '../glossing/measure.js';
import { SIX_LANGUAGES, taskPath, type Language } from '../shared-task.js';
import { mean, percent, printTable } from '../table.js';

interface Flags {
  split: 'dev' | 'test';
  scale?: string;
  plot?: string;
}

function measureApart(...paths: string[]): Measurement {
  process.stderr.write(`Training on ${paths[0]}\n`);
  const script = fileURLToPath(new URL('../glossing/run-language.js', import.meta.url));
  const json = execFileSync(process.execPath, [script, ...paths], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(json) as Measurement;
}

/** Without its training file, a language trains on its dev file, and its figures are not comparable. */
function filesFor(repository: string, language: Language, split: Flags['split']): string[] {
  const [train, dev, gold] = (['train', 'dev', split] as const).map((name) =>
    taskPath(repository, language, `${name}-track2-uncovered`),
  );
  if (existsSync(train)) return [train, gold];
  return split === 'dev' ? [dev] : [dev, gold];
}

function printAccuracy(
  six: Measurement[],
  arapaho: Measurement,
  columns: string[],
  split: string,
): void {
  const row = (name: string, score: (result: Measurement) => number): string[] => [
    name,
    ...[...six.map(score), mean(six.map(score)), score(arapaho)].map(percent),
  ];
  for (const input of ['segmented', 'raw'] as const) {
    printTable(
      `${split}, ${input} input (%)`,
      ['', ...columns.toSpliced(6, 0, 'mean')],
      [
        row('Word accuracy', (result) => result[input].wordAccuracy),
        row('Morpheme accuracy', (result) => result[input].morphemeAccuracy),
        row('Morpheme error rate', (result) => result[input].morphemeErrorRate),
        ...(input === 'raw'
          ? [row('Segmentation F1', ({ raw }) => raw.segmentationF1 ?? NaN)]
          : []),
        row('Baseline word accuracy', (result) => result[input].baseline),
      ],
    );
  }
}

function printCosts(results: Measurement[], names: string[]): void {
  const rounded = (speed: number): string => (Math.round(speed / 100) * 100).toLocaleString('en');
  printTable(
    'Time and memory',
    [
      'Corpus',
      'Sentences',
      'Train (s)',
      'Peak (MB)',
      'Model (MB)',
      'Segmented words/s',
      'Raw words/s',
      'Slowest learn (ms)',
    ],
    results.map((result, i) => [
      names[i],
      result.sentences.toLocaleString('en'),
      result.trainSeconds.toFixed(1),
      Math.round(result.peakBytes / 1e6),
      (result.modelBytes / 1e6).toFixed(2),
      rounded(result.segmented.wordsPerSecond),
      rounded(result.raw.wordsPerSecond),
      result.learnMilliseconds.toFixed(1),
    ]),
  );
}

export function registerGlossing(program: Command): void {
  program
    .command('glossing')
    .description('accuracy, calibration, time and memory of the default glosser on seven languages')
    .argument('<repository>', 'a copy of github.com/sigmorphon/2023glossingST')
    .addOption(
      new Option('--split <name>', 'what to score on').choices(['dev', 'test']).default('dev'),
    )
    .option('--scale <file>', 'a large corpus in the same format, for time and memory only')
    .option('--plot <file>', 'write accuracy against coverage as SVG')
    .action((repository: string, { split, scale, plot }: Flags) => {
      const languages = [...SIX_LANGUAGES, 'arp'] as const;
      const files = languages.map((language) => filesFor(repository, language, split));
      const results = files.map((paths) => measureApart(...paths));
      const names = languages.map((language, i) =>
        files[i][0].endsWith('dev-track2-uncovered') ? `${language}*` : language,
      );
      const six = results.slice(0, 6);
      printAccuracy(six, results[6], names, split);
      printConfidence(six);
      if (scale) {
        results.push(measureApart(scale, taskPath(repository, 'arp', 'dev-track2-uncovered')));
        names.push('scale');
      }
      printCosts(results, names);
      if (names.includes('arp*'))
        console.log('* Trained on the dev file: not comparable with published results.');
      if (plot) writeFileSync(plot, coveragePlot(six));
    });
}
