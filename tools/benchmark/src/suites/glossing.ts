import { existsSync, writeFileSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { coveragePlot, printConfidence } from '../glossing/confidence.js';
import { measure, type Measurement } from '../glossing/measure.js';
import { readSentences, SIX_LANGUAGES, taskPath, type Language } from '../shared-task.js';
import { mean, percent, printTable } from '../table.js';

interface Flags {
  split: 'dev' | 'test';
  plot?: string;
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

export function registerGlossing(program: Command): void {
  program
    .command('glossing')
    .description('accuracy and calibration of the default glosser on seven languages')
    .argument('<repository>', 'a copy of github.com/sigmorphon/2023glossingST')
    .addOption(
      new Option('--split <name>', 'what to score on').choices(['dev', 'test']).default('dev'),
    )
    .option('--plot <file>', 'write accuracy against coverage as SVG')
    .action(async (repository: string, { split, plot }: Flags) => {
      const languages = [...SIX_LANGUAGES, 'arp'] as const;
      const files = languages.map((language) => filesFor(repository, language, split));
      const results: Measurement[] = [];
      for (const paths of files) {
        // One file alone has its last fifth held out.
        const train = readSentences(paths[0]);
        const gold =
          paths.length > 1 ? readSentences(paths[1]) : train.splice(Math.round(0.8 * train.length));
        results.push(await measure(train, gold));
      }
      const names = languages.map((language, i) =>
        files[i][0].endsWith('dev-track2-uncovered') ? `${language}*` : language,
      );
      const six = results.slice(0, 6);
      printAccuracy(six, results[6], names, split);
      printConfidence(six);
      if (names.includes('arp*'))
        console.log('* Trained on the dev file: not comparable with published results.');
      if (plot) writeFileSync(plot, coveragePlot(six));
    });
}
