import type { Comparison, CrossValidation } from '@glosskit/glosser';
import { countCorpus } from '@glosskit/igt-format';
import type { Command } from 'commander';
import { loadCorpora } from '../io/corpora.js';
import { addDictionaryOptions, loadDictionary, type DictionaryFlags } from '../io/dictionary.js';
import { addReadOptions, type ReadFlags } from '../io/documents.js';
import { inFile } from '../io/failures.js';
import { assertPlaceForModel, print, writeOutput } from '../io/output.js';
import { withProgress } from '../io/progress.js';
import { addExamples, parseWholeNumber } from '../options.js';

interface TrainFlags extends ReadFlags, DictionaryFlags {
  output?: string;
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

async function train(files: string[], flags: TrainFlags, command: Command): Promise<void> {
  const { output, seed, folds } = flags;
  if (output === undefined && !flags.crossValidate) {
    command.error('error: name the model file with -o, as in -o model.glosskit');
  }
  const inputs = [...files, flags.dictionary];
  await assertPlaceForModel(output, inputs);
  const { crossValidate, trainGlosser } = await import('@glosskit/glosser');
  const sentences = await loadCorpora(files, flags);
  const dictionary = (await loadDictionary(flags))?.entriesFor(sentences);
  const source = files.join(', ');

  if (output !== undefined) {
    const glosser = await inFile(source, () =>
      withProgress((task) => trainGlosser(sentences, { ...task, seed, dictionary })),
    );
    await writeOutput(glosser.save(), output, inputs);
    const { words } = countCorpus(sentences);
    process.stderr.write(`${output}: trained on ${sentences.length} sentences, ${words} words.\n`);
  }
  if (flags.crossValidate) {
    const result = await inFile(source, () =>
      withProgress((task) => crossValidate(sentences, { ...task, seed, dictionary, folds })),
    );
    if (output === '-') process.stderr.write(describeCrossValidation(result));
    else await print(describeCrossValidation(result));
  }
}

export function registerTrain(program: Command): void {
  const command = program
    .command('train')
    .description('learn to segment and gloss from glossed text')
    .argument('<corpus...>', 'glossed texts, or - for standard input')
    .option('-o, --output <model>', 'the model file to write; it contains the corpus')
    .option('--seed <n>', 'the same data and seed give the same model', parseWholeNumber, 1)
    .option('--cross-validate', 'estimate the accuracy on new text, beside a baseline')
    .option('--folds <n>', 'how many folds to cross-validate in', parseWholeNumber, 5)
    .action(train);
  addDictionaryOptions(addReadOptions(command));
  addExamples(command, [
    'train corpus.txt -o model.glosskit',
    'train story1.flextext story2.flextext --dictionary lexicon.lift -o model.glosskit',
    'train corpus.txt --cross-validate',
  ]);
}
