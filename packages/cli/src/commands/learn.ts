import type { Command } from 'commander';
import { loadCorpora } from '../io/corpora.js';
import { addReadOptions, type ReadFlags } from '../io/documents.js';
import { loadGlosserFile } from '../io/models.js';
import { writeOutput } from '../io/output.js';
import { addExamples } from '../options.js';

interface LearnFlags extends ReadFlags {
  model: string;
  output: string;
}

export function registerLearn(program: Command): void {
  const command = program
    .command('learn')
    .description('teach a model corrected sentences, without retraining')
    .argument('<corrections...>', 'glossed texts; marked guesses in them are ignored')
    .requiredOption('-m, --model <file>', 'the model to teach')
    .requiredOption('-o, --output <file>', 'the new model file to write')
    .action(async (files: string[], flags: LearnFlags) => {
      const sentences = await loadCorpora(files, flags);
      const glosser = await loadGlosserFile(flags.model);
      const words = sentences.reduce((sum, sentence) => sum + glosser.learn(sentence), 0);
      await writeOutput(glosser.save(), flags.output, [...files, flags.model]);
      process.stderr.write(`${flags.output}: learnt ${words} words.\n`);
    });
  addExamples(addReadOptions(command), [
    'learn corrected.txt -m model.glosskit -o taught.glosskit',
  ]);
}
