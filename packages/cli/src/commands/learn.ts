import type { Command } from 'commander';
import { loadCorpora } from '../io/corpora.js';
import { addReadOptions, type ReadFlags } from '../io/documents.js';
import { FileError } from '../io/failures.js';
import { loadGlosserFile } from '../io/models.js';
import { assertPlaceForModel, writeOutput } from '../io/output.js';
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
      await assertPlaceForModel(flags.output, [...files, flags.model]);
      const sentences = await loadCorpora(files, flags);
      const glosser = await loadGlosserFile(flags.model);
      const words = sentences.reduce((sum, sentence) => sum + glosser.learn(sentence), 0);
      if (words === 0) {
        throw new FileError(files.join(', '), {
          code: 'nothing-to-learn',
          message: 'No word has an analysis that a person made or approved.',
          remedy:
            'Remove the guess marks from checked words, or correct the output of "gloss --to sigmorphon".',
        });
      }
      await writeOutput(glosser.save(), flags.output, [...files, flags.model]);
      process.stderr.write(`${flags.output}: learnt ${words} words.\n`);
    });
  addExamples(addReadOptions(command), [
    'learn corrected.txt -m model.glosskit -o taught.glosskit',
  ]);
}
