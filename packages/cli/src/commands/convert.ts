import type { Command } from 'commander';
import { addReadOptions, addWriteOptions, loadDocument, saveDocument } from '../io/documents.js';
import type { WriteFlags } from '../io/documents.js';
import { warn } from '../io/failures.js';
import { addExamples } from '../options.js';

export function registerConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('write interlinear text in another format')
    .argument('<file>', 'the text, or - for standard input')
    .action(async (file: string, flags: WriteFlags) => {
      const document = await loadDocument(file, flags);
      warn(file, document.problems);
      await saveDocument(document, document.sentences, flags, [file]);
    });
  addWriteOptions(addReadOptions(command));
  addExamples(command, [
    'convert corpus.txt --to jsonl -o corpus.jsonl',
    'convert corpus.txt --to text',
    'convert story.flextext --to html --title "The jaguar" -o story.html',
    'convert story.eaf --gloss-tier gn --to latex --latex-package expex',
    'convert texts.db --encoding windows-1252 --to cldf -o cldf-metadata.json',
  ]);
}
