import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { evaluate, readLabelledCorpus, trainTagger, withoutLabels } from '@glosskit/codeswitch';
import type { Sentence, TrainOptions } from '@glosskit/codeswitch';
import type { Command } from 'commander';
import { printTable } from '../table.js';

interface Flags {
  unlabelled?: string[];
  conllu?: string[];
  crossValidate?: boolean;
  test?: boolean;
}

type System = [name: string, options: TrainOptions];

const FOLDS = 5;
const TASKS = ['Language ID', 'Named entities', 'Code class'];
const PRESETS: System[] = [
  ['`--preset baseline`', { preset: 'baseline' }],
  ['`--preset paper-crf`', { preset: 'paper-crf' }],
  ['Default', {}],
];
/** Tables 1 to 3 of Pugh & Tyers 2023. */
const PUBLISHED = [
  ['Paper: baseline', '0.733', '0.495', '0.220'],
  ['Paper: CRF', '0.795', '0.431', '0.029'],
  ['Paper: best mBERT for each task', '0.938', '0.712', '0.400'],
];

const readSentences = (path: string): Sentence[] =>
  readLabelledCorpus(readFileSync(path, 'utf8')).sentences;

function scoreRow(name: string, predicted: Sentence[], gold: Sentence[]): string[] {
  const { languageId, namedEntities, codeClass } = evaluate(predicted, gold);
  const tasks = [languageId, namedEntities, codeClass];
  return [name, ...tasks.map(({ f1, support }) => (support > 0 ? f1.toFixed(4) : ''))];
}

async function crossValidate(
  title: string,
  sentences: Sentence[],
  systems: System[],
): Promise<void> {
  const rows: string[][] = [];
  for (const [name, options] of systems) {
    const predicted: Sentence[] = [];
    const gold: Sentence[] = [];
    for (let fold = 0; fold < FOLDS; fold++) {
      const heldOut = sentences.filter((_, index) => index % FOLDS === fold);
      const rest = sentences.filter((_, index) => index % FOLDS !== fold);
      const tagger = await trainTagger(rest, options);
      predicted.push(...(await tagger.tag(heldOut.map(withoutLabels))));
      gold.push(...heldOut);
    }
    rows.push(scoreRow(name, predicted, gold));
  }
  printTable(`${title}, ${FOLDS}-fold cross-validation, F1`, ['System', ...TASKS], rows);
}

async function timed<T>(work: () => Promise<T>): Promise<[result: T, cpuSeconds: number]> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1e6];
}

async function run(repository: string, flags: Flags): Promise<void> {
  const split = (name: string) => readSentences(join(repository, `gua_spa_${name}.txt`));
  const [train, dev] = [split('train'), split('dev_gold')];
  const test = flags.test ? split('test_gold') : undefined;
  const unlabelled = flags.unlabelled?.map((path) => readFileSync(path, 'utf8'));
  const systems = [...PRESETS];
  if (unlabelled) systems.push(['Default with `--unlabelled`', { unlabelled }]);

  const devRows: string[][] = [];
  const testRows = [...PUBLISHED];
  const costRows: (string | number)[][] = [];
  for (const [name, options] of systems) {
    const [tagger, training] = await timed(() => trainTagger(train, options));
    const [predicted, tagging] = await timed(() => tagger.tag(dev.map(withoutLabels)));
    devRows.push(scoreRow(name, predicted, dev));
    if (test) testRows.push(scoreRow(name, await tagger.tag(test.map(withoutLabels)), test));
    costRows.push([
      name,
      training.toFixed(1),
      tagging.toFixed(1),
      Math.round(tagger.save().length / 1000),
    ]);
  }
  printTable('GUA-SPA dev, F1', ['System', ...TASKS], devRows);
  if (test) printTable('GUA-SPA test, F1', ['System', ...TASKS], testRows);
  printTable('Cost', ['System', 'Train, CPU s', 'Tag dev, CPU s', 'Model, kB'], costRows);

  if (flags.crossValidate) await crossValidate('GUA-SPA train', train, systems);
  for (const path of flags.conllu ?? []) {
    await crossValidate(basename(path), readSentences(path), PRESETS);
  }
}

export function registerCodeswitch(program: Command): void {
  program
    .command('codeswitch')
    .description('the three GUA-SPA tasks, for each preset')
    .argument('<repository>', 'a copy of github.com/pln-fing-udelar/gua-spa-2023')
    .option('--unlabelled <file...>', 'also train with these texts and word lists')
    .option('--conllu <file...>', 'also cross-validate on treebanks with Lang=')
    .option('--cross-validate', 'also cross-validate on the training split')
    .option('--test', 'also score the test split')
    .action(run);
}
