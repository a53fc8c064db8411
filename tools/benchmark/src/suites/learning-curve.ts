import { writeFileSync } from 'node:fs';
import { mostFrequentGlosser, trainGlosser } from '@glosskit/glosser';
import type { Command } from 'commander';
import { wordAccuracyOf } from '../glossing/measure.js';
import { linePlot, type Series } from '../plot.js';
import { readSentences, SIX_LANGUAGES, taskPath } from '../shared-task.js';
import { mean, printTable } from '../table.js';

const SIZES = [30, 100, 300, 1000];
/** Gitksan has only 31 training sentences. */
const LANGUAGES = SIX_LANGUAGES.filter((language) => language !== 'git');
const SYSTEMS = ['Glosskit, segmented', 'Glosskit, raw', 'FLEx-like guesser, raw'];

async function meanAccuracies(repository: string, size: number): Promise<number[]> {
  const byLanguage: number[][] = [];
  for (const language of LANGUAGES) {
    const train = readSentences(taskPath(repository, language, 'train-track2-uncovered')).slice(
      0,
      size,
    );
    const dev = readSentences(taskPath(repository, language, 'dev-track2-uncovered'));
    const glosser = await trainGlosser(train);
    byLanguage.push([
      await wordAccuracyOf(glosser, dev, 'segmented'),
      await wordAccuracyOf(glosser, dev, 'raw'),
      await wordAccuracyOf(mostFrequentGlosser(train, { neighbours: true }), dev, 'raw'),
    ]);
  }
  return SYSTEMS.map((_, i) => 100 * mean(byLanguage.map((scores) => scores[i])));
}

export function registerLearningCurve(program: Command): void {
  program
    .command('learning-curve')
    .description('dev accuracy after the first 30, 100, 300 and 1,000 training sentences')
    .argument('<repository>', 'a copy of github.com/sigmorphon/2023glossingST')
    .option('--plot <file>', 'write the curve as SVG')
    .action(async (repository: string, { plot }: { plot?: string }) => {
      const bySize: number[][] = [];
      for (const size of SIZES) bySize.push(await meanAccuracies(repository, size));
      printTable(
        `Mean dev word accuracy of ${LANGUAGES.join(', ')} (%)`,
        ['Sentences', ...SYSTEMS],
        SIZES.map((size, i) => [size, ...bySize[i].map((score) => score.toFixed(1))]),
      );
      if (!plot) return;
      const series = SYSTEMS.map((name, system): Series => ({
        name,
        isDashed: system === 2,
        points: SIZES.map((size, i) => [size, bySize[i][system]]),
      }));
      const xAxis = { label: 'Training sentences', ticks: SIZES, isLogarithmic: true };
      const yAxis = { label: 'Word accuracy (%)', ticks: [20, 30, 40, 50, 60, 70, 80, 90] };
      writeFileSync(plot, linePlot(xAxis, yAxis, series));
    });
}
