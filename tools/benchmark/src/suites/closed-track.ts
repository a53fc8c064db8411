import { mostFrequentGlosser } from '@glosskit/glosser';
import type { Command } from 'commander';
import { trainGlosser } from '../glossing/train.js';
import { wordAccuracyOf } from '../glossing/measure.js';
import { readSentences, SIX_LANGUAGES, taskPath } from '../shared-task.js';
import { mean, percent, printTable } from '../table.js';

export function registerClosedTrack(program: Command): void {
  program
    .command('closed-track')
    .description('training without segmentation, on the track 1 files')
    .argument('<repository>', 'a copy of github.com/sigmorphon/2023glossingST')
    .option('--test', 'score on the test files too')
    .action(async (repository: string, flags: { test?: boolean }) => {
      const splits = flags.test ? (['dev', 'test'] as const) : (['dev'] as const);
      const rows = new Map<string, number[]>();
      for (const language of SIX_LANGUAGES) {
        const train = readSentences(taskPath(repository, language, 'train-track1-uncovered'));
        const systems = {
          Glosskit: await trainGlosser(train),
          'Glosskit, no translations': await trainGlosser(
            train.map(({ translation, ...rest }) => rest),
          ),
          'whole-word lookup': mostFrequentGlosser(train),
        };
        for (const split of splits) {
          const gold = readSentences(taskPath(repository, language, `${split}-track1-uncovered`));
          for (const [name, glosser] of Object.entries(systems)) {
            const text = name.endsWith('translations')
              ? gold.map(({ translation, ...rest }) => rest)
              : gold;
            const label = `${split}: ${name}`;
            rows.set(label, [
              ...(rows.get(label) ?? []),
              await wordAccuracyOf(glosser, text, 'raw'),
            ]);
          }
        }
      }
      printTable(
        'Word accuracy, trained without segmentation (%)',
        ['', ...SIX_LANGUAGES, 'mean'],
        [...rows].map(([label, scores]) => [label, ...[...scores, mean(scores)].map(percent)]),
      );
    });
}
