import { writeFileSync } from 'node:fs';
import { mostFrequentGlosser } from '@glosskit/glosser';
import type { Command } from 'commander';
import { trainGlosser } from '../glossing/train.js';
import { wordAccuracyOf } from '../glossing/measure.js';
import { wordListOf } from '../glossing/word-list.js';
import { linePlot, type Series } from '../plot.js';
import { readSentences, SIX_LANGUAGES, taskPath, type Language } from '../shared-task.js';
import { mean, printTable } from '../table.js';

const SIZES = [0, 10, 30, 100, 300, 1000];
/** Gitksan has only 31 training sentences. */
const LANGUAGES = SIX_LANGUAGES.filter((language) => language !== 'git');
const SYSTEMS = ['Segmented', 'Raw', 'Raw, word list', 'Raw, lookup'];
const LISTED_SENSES = 300;
const SCORED_SENTENCES = 150;

/** By size, then by system. With no sentences and no word list there is no model. */
async function curveOf(repository: string, language: Language): Promise<number[][]> {
  const all = readSentences(taskPath(repository, language, 'train-track2-uncovered'));
  const dev = readSentences(taskPath(repository, language, 'dev-track2-uncovered'));
  const gold = dev.slice(0, SCORED_SENTENCES);
  const dictionary = wordListOf(all, LISTED_SENSES);
  const curve: number[][] = [];
  for (const size of SIZES) {
    const train = all.slice(0, size);
    const glosser = size > 0 ? await trainGlosser(train) : undefined;
    curve.push([
      glosser ? await wordAccuracyOf(glosser, gold, 'segmented') : NaN,
      glosser ? await wordAccuracyOf(glosser, gold, 'raw') : NaN,
      await wordAccuracyOf(await trainGlosser(train, { dictionary }), gold, 'raw'),
      await wordAccuracyOf(mostFrequentGlosser(train, { neighbours: true }), gold, 'raw'),
    ]);
  }
  return curve;
}

export function registerLearningCurve(program: Command): void {
  program
    .command('learning-curve')
    .description('dev accuracy after 0 to 1,000 training sentences, with and without a word list')
    .argument('<repository>', 'a copy of github.com/sigmorphon/2023glossingST')
    .option('--plot <file>', 'write the curve as SVG')
    .action(async (repository: string, { plot }: { plot?: string }) => {
      const curves: number[][][] = [];
      for (const language of LANGUAGES) curves.push(await curveOf(repository, language));
      const bySize = SIZES.map((_, size) =>
        SYSTEMS.map((_, system) => 100 * mean(curves.map((curve) => curve[size][system]))),
      );
      const cell = (score: number): string => (Number.isNaN(score) ? '' : score.toFixed(1));
      printTable(
        `Mean dev word accuracy of ${LANGUAGES.join(', ')} (%)`,
        ['Sentences', ...SYSTEMS],
        SIZES.map((size, i) => [size, ...bySize[i].map(cell)]),
      );
      if (!plot) return;
      const series = SYSTEMS.map((name, system): Series => ({
        name,
        isDashed: name.endsWith('lookup'),
        points: SIZES.flatMap((size, i): Series['points'] =>
          Number.isNaN(bySize[i][system]) ? [] : [[size, bySize[i][system]]],
        ),
      }));
      const xAxis = { label: 'Training sentences', ticks: SIZES, isLogarithmic: true };
      const yAxis = { label: 'Word accuracy (%)', ticks: [0, 20, 40, 60, 80, 100] };
      writeFileSync(plot, linePlot(xAxis, yAxis, series));
    });
}
