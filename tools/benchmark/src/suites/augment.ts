import { augment } from '@glosskit/augment';
import type { Sentence } from '@glosskit/igt-format';
import { glossAccuracy } from '@glosskit/metrics';
import { Option, type Command } from 'commander';
import { trainGlosser } from '../glossing/train.js';
import { LANGUAGES, readSentences, SIX_LANGUAGES, taskPath } from '../shared-task.js';
import type { Language } from '../shared-task.js';
import { mean, percent, printTable } from '../table.js';

interface Flags {
  languages: Language[];
  factor: number;
}

/** Word accuracy on dev, segmented and raw. */
async function accuracies(
  repository: string,
  language: Language,
  train: Sentence[],
): Promise<number[]> {
  const glosser = await trainGlosser(train, { synthetic: true });
  const gold = readSentences(taskPath(repository, language, 'dev-track2-uncovered'));
  const scores: number[] = [];
  for (const track of [2, 1] as const) {
    const input = readSentences(taskPath(repository, language, `dev-track${track}-covered`));
    scores.push(glossAccuracy(await glosser.gloss(input, { minConfidence: 0 }), gold).wordAccuracy);
  }
  return scores;
}

async function run(repository: string, { languages, factor }: Flags): Promise<void> {
  const scores: number[][] = [];
  for (const language of languages) {
    const train = readSentences(taskPath(repository, language, 'train-track2-uncovered'));
    const before = await accuracies(repository, language, train);
    const after = await accuracies(repository, language, [...train, ...augment(train, { factor })]);
    scores.push(before.flatMap((score, i) => [score, after[i], after[i] - score]));
  }
  const means = scores[0].map((_, column) => mean(scores.map((row) => row[column])));
  printTable(
    `Word accuracy on dev, in percent, with ${factor} generated sentences for each real one`,
    ['Language', 'Segmented', 'Augmented', 'Change', 'Raw', 'Augmented', 'Change'],
    [
      ...languages.map((language, i) => [LANGUAGES[language], ...scores[i].map(percent)]),
      ['Mean', ...means.map(percent)],
    ],
  );
}

export function registerAugment(program: Command): void {
  program
    .command('augment')
    .description('what artificial sentences do to the default glosser')
    .argument('<repository>', 'a copy of github.com/sigmorphon/2023glossingST')
    .addOption(
      new Option('--languages <codes...>').choices(Object.keys(LANGUAGES)).default(SIX_LANGUAGES),
    )
    .option('--factor <n>', 'generated sentences for each real one', Number, 3)
    .action(run);
}
