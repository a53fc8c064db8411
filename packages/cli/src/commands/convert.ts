import type { Command } from 'commander';
import { addReadOptions, addWriteOptions, saveDocument } from '../io/documents.js';
import type { WriteFlags } from '../io/documents.js';
import { eachDocument } from '../io/each-document.js';
import { warn } from '../io/failures.js';
import { addExamples } from '../options.js';

export function registerConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('write interlinear text in another format')
    .argument('<file...>', 'texts or folders of them, or - for standard input')
    .action((paths: string[], flags: WriteFlags) =>
      eachDocument(paths, flags, [], (document, output, inputs) => {
        warn(document.path, document.problems);
        return saveDocument(document, document.sentences, output, inputs);
      }),
    );
  addWriteOptions(addReadOptions(command));
  addExamples(command, [
    'convert corpus.txt -o corpus.jsonl',
    'convert corpus.txt --to text',
    'convert texts/ --to flextext -o for-flex/',
    'convert story.flextext --to html --title "The jaguar" -o story.html',
    'convert story.eaf --gloss-tier gn --to latex --latex-package expex',
    'convert texts.db --encoding windows-1252 --to cldf -o cldf-metadata.json',
  ]);
}
