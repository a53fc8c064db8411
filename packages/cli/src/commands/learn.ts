import { GlosskitError, Pacer } from '@glosskit/core';
import { approved, isGuessed, type Sentence } from '@glosskit/igt-format';
import type { Command } from 'commander';
import { listCorpus, loadCorpora } from '../io/corpora.js';
import { addReadOptions, type ReadFlags } from '../io/documents.js';
import { loadGlosserFile } from '../io/models.js';
import { assertPlaceForModel, writeOutput } from '../io/output.js';
import { withProgress } from '../io/progress.js';
import { addExamples } from '../options.js';

interface LearnFlags extends ReadFlags {
  model: string;
  output: string;
  approve?: boolean;
}

const APPROVE = 'If you have checked them, add --approve.';

async function learn(paths: string[], flags: LearnFlags): Promise<void> {
  const inputs = [...(await listCorpus(paths, flags)).map(({ path }) => path), flags.model];
  await assertPlaceForModel(flags.output, inputs);
  const read = await loadCorpora(paths, flags);
  const checked = (own: Sentence): Sentence => ({ ...own, words: own.words.map(approved) });
  const sentences = flags.approve ? read.map(checked) : read;
  const guessed = sentences.flatMap(({ words }) => words.filter(isGuessed)).length;
  const passedOver = `Guesses in ${guessed} words were passed over.`;
  const glosser = await loadGlosserFile(flags.model);
  let words = 0;
  await withProgress((task) =>
    new Pacer(task).forEach('Learning', sentences, (sentence) => {
      words += glosser.learn(sentence);
    }),
  );
  if (words === 0) {
    throw new GlosskitError({
      code: 'nothing-to-learn',
      message: 'No word has an analysis that a person made or approved.',
      remedy: guessed > 0 ? `${passedOver} ${APPROVE}` : 'Give a text with glosses.',
      file: paths.join(', '),
    });
  }
  await writeOutput(glosser.save(), flags.output, inputs);
  const note = guessed > 0 ? ` ${passedOver} ${APPROVE}` : '';
  process.stderr.write(`${flags.output}: learnt ${words} words.${note}\n`);
}

export function registerLearn(program: Command): void {
  const command = program
    .command('learn')
    .description('teach a model corrected sentences, without retraining')
    .argument('<corrections...>', 'glossed texts, or folders of them')
    .requiredOption('-m, --model <file>', 'the model to teach')
    .requiredOption('-o, --output <file>', 'the new model file to write')
    .option('--approve', 'take the guesses that remain in them as checked')
    .action(learn);
  addExamples(addReadOptions(command), [
    'learn corrected.txt -m model.glosskit --approve -o taught.glosskit',
  ]);
}
