import type { Comparison, CrossValidation } from '@glosskit/glosser';
import { countCorpus, isGuessed, type Sentence } from '@glosskit/igt-format';
import type { Command } from 'commander';
import { listCorpus, loadCorpora } from '../io/corpora.js';
import { addDictionaryOptions, loadDictionary, type DictionaryFlags } from '../io/dictionary.js';
import { addReadOptions, type ReadFlags } from '../io/documents.js';
import { inFile } from '../io/failures.js';
import { assertPlaceForModel, print, writeOutput } from '../io/output.js';
import { withProgress } from '../io/progress.js';
import { addExamples, parseWholeNumber } from '../options.js';

interface TrainFlags extends ReadFlags, DictionaryFlags {
  output?: string;
  keepTexts?: boolean;
  approve?: boolean;
  synthetic?: boolean;
  seed: number;
  crossValidate?: boolean;
  folds: number;
}

function describeCrossValidation({ folds, words, segmented, raw }: CrossValidation): string {
  const percent = (share: number, width: number): string =>
    `${(100 * share).toFixed(1)}%`.padStart(width);
  const row = (name: string, { glosser, baseline }: Comparison): string =>
    name.padEnd(16) + percent(glosser, 8) + percent(baseline, 32);
  return [
    `Word accuracy to expect, from ${folds}-fold cross-validation on ${words} words:\n`,
    `${' '.repeat(16)}Glosskit    Most-frequent-gloss baseline`,
    ...(segmented ? [row('Segmented text', segmented)] : []),
    `${row('Raw text', raw)}\n`,
  ].join('\n');
}

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

/** What was trained on, and what was passed over. */
function describeTraining(sentences: readonly Sentence[], flags: TrainFlags): string {
  const grammatical = sentences.filter(({ ungrammatical }) => !ungrammatical);
  const used = grammatical.filter(({ synthetic }) => flags.synthetic ?? !synthetic);
  const guesses = flags.approve ? 0 : used.flatMap(({ words }) => words.filter(isGuessed)).length;
  const passedOver: [count: number, noun: string, remedy: string][] = [
    [guesses, 'guessed word', '; --approve takes guesses as right'],
    [grammatical.length - used.length, 'synthetic sentence', '; --synthetic trains on those too'],
    [sentences.length - grammatical.length, 'ungrammatical sentence', ''],
  ];
  const source =
    used.length === 0
      ? 'the dictionary alone'
      : `${counted(used.length, 'sentence')}, ${counted(countCorpus(used).words, 'word')}`;
  return [
    `${flags.output}: trained on ${source}.\n`,
    ...passedOver
      .filter(([count]) => count > 0)
      .map(([count, noun, remedy]) => `Passed over ${counted(count, noun)}${remedy}.\n`),
  ].join('');
}

async function train(files: string[], flags: TrainFlags, command: Command): Promise<void> {
  const { output, seed, folds, keepTexts, synthetic, approve } = flags;
  if (files.length === 0 && flags.dictionary === undefined) {
    command.error('error: name glossed texts to train on, or a --dictionary');
  }
  if (output === undefined && !flags.crossValidate) {
    command.error('error: name the model file with -o, as in -o model.glosskit');
  }
  const inputs = [...(await listCorpus(files, flags)).map(({ path }) => path), flags.dictionary];
  await assertPlaceForModel(output, inputs);
  const { crossValidate } = await import('@glosskit/glosser');
  const { trainGlosserInThreads } = await import('@glosskit/glosser/node');
  const sentences = await loadCorpora(files, flags);
  const dictionary = (await loadDictionary(flags))?.entriesFor(sentences);
  const { englishWords } = await import('@glosskit/glosser/english-words');
  const options = { seed, dictionary, englishWords, synthetic, approve };
  const source = files.join(', ') || (flags.dictionary ?? '');

  if (output !== undefined) {
    const glosser = await inFile(source, () =>
      withProgress((task) => trainGlosserInThreads(sentences, { ...task, ...options, keepTexts })),
    );
    await writeOutput(glosser.save(), output, inputs);
    process.stderr.write(describeTraining(sentences, flags));
  }
  if (flags.crossValidate) {
    const result = await inFile(source, () =>
      withProgress((task) => crossValidate(sentences, { ...task, ...options, folds })),
    );
    if (output === '-') process.stderr.write(describeCrossValidation(result));
    else await print(describeCrossValidation(result));
  }
}

export function registerTrain(program: Command): void {
  const command = program
    .command('train')
    .description('learn to segment and gloss from glossed text or a dictionary')
    .argument('[corpus...]', 'glossed texts or folders of them, or - for standard input')
    .option('-o, --output <model>', 'the model file to write')
    .option('--keep-texts', 'put the sentences in the model, as a source of examples')
    .option('--approve', "take the texts' marked guesses as right")
    .option('--synthetic', 'train on sentences that "augment" made, too')
    .option('--seed <n>', 'the same data and seed give the same model', parseWholeNumber, 1)
    .option('--cross-validate', 'estimate the accuracy on new text, beside a baseline')
    .option('--folds <n>', 'how many folds to cross-validate in', parseWholeNumber, 5)
    .action(train);
  addDictionaryOptions(addReadOptions(command));
  addExamples(command, [
    'train corpus.txt -o model.glosskit',
    'train texts/ --dictionary lexicon.lift -o model.glosskit',
    'train --dictionary lexicon.lift -o model.glosskit',
    'train corpus.txt --cross-validate',
  ]);
}
