import { readFileSync } from 'node:fs';
import { fitDictionary, postCorrect, toLexicalEntries } from '@glosskit/dict-postcorrect';
import { readDictionary } from '@glosskit/dict-postcorrect/node';
import type { Glosser, Sentence } from '@glosskit/igt-format';
import { glossAccuracy } from '@glosskit/metrics';
import { Option, type Command } from 'commander';
import { trainGlosser } from '../glossing/train.js';
import { readSentences, taskPath } from '../shared-task.js';
import { percent, printTable } from '../table.js';

async function run(repository: string, file: string, split: 'dev' | 'test'): Promise<void> {
  const train = readSentences(taskPath(repository, 'git', 'train-track2-uncovered'));
  const gold = readSentences(taskPath(repository, 'git', `${split}-track2-uncovered`));
  const inputs = ([2, 1] as const).map((track) =>
    readSentences(taskPath(repository, 'git', `${split}-track${track}-covered`)),
  );
  const dictionary = await readDictionary(readFileSync(file, 'utf8'));
  const plain = await trainGlosser(train);
  const informed = await trainGlosser(train, {
    dictionary: toLexicalEntries(fitDictionary(dictionary, train)),
  });

  const accuracies = (glosser: Glosser, sense?: 'first' | 'context'): Promise<number[]> => {
    const correct = (glossed: Sentence[]): Sentence[] =>
      sense ? postCorrect(glossed, dictionary, glosser, { sense }).sentences : glossed;
    return Promise.all(
      inputs.map(async (input) => {
        const glossed = await glosser.gloss(input, { minConfidence: 0 });
        return glossAccuracy(correct(glossed), gold).wordAccuracy;
      }),
    );
  };
  const base = await accuracies(plain);
  const routes: [string, number[]][] = [
    ['None', base],
    ['Post-correction, first sense (He et al.)', await accuracies(plain, 'first')],
    ['Post-correction (`gloss --dictionary`)', await accuracies(plain, 'context')],
    ['Training (`train --dictionary`)', await accuracies(informed)],
    ['Both', await accuracies(informed, 'context')],
  ];
  printTable(
    `Word accuracy on Gitksan ${split}, in percent`,
    ['Use of the dictionary', 'Segmented', 'Gain', 'Raw', 'Gain'],
    routes.map(([name, scores]) => [
      name,
      ...scores.flatMap((score, i) => [percent(score), percent(score - base[i])]),
    ]),
  );
}

export function registerDictionary(program: Command): void {
  program
    .command('dictionary')
    .description('Gitksan with and without a dictionary, by both routes')
    .argument('<repository>', 'a copy of github.com/sigmorphon/2023glossingST')
    .argument('<dictionary>', 'dict.csv from github.com/caforbes/git_fst')
    .addOption(new Option('--split <name>').choices(['dev', 'test']).default('dev'))
    .action((repository: string, file: string, { split }: { split: 'dev' | 'test' }) =>
      run(repository, file, split),
    );
}
