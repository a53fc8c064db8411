import { GlosskitError } from '@glosskit/core';
import { UNKNOWN_GLOSS } from '@glosskit/igt-format';
import type { Glosser, Sentence } from '@glosskit/igt-format';
import type { Command } from 'commander';
import { addDictionaryOptions, loadDictionary, type DictionaryFlags } from '../io/dictionary.js';
import { addReadOptions, addWriteOptions, loadDocument, saveDocument } from '../io/documents.js';
import type { WriteFlags } from '../io/documents.js';
import { inFile, warn } from '../io/failures.js';
import { addModelOptions, openGlosser, type ModelFlags } from '../io/models.js';
import { assertNotAnInput } from '../io/output.js';
import { withProgress } from '../io/progress.js';
import { addExamples, parseProbability, parseWholeNumber } from '../options.js';

interface GlossFlags extends WriteFlags, ModelFlags, DictionaryFlags {
  minConfidence?: number;
  alternatives?: number;
  examples?: number;
  newMorphs?: boolean;
}

function summarise(file: string, glossed: readonly Sentence[]): string {
  const guesses = glossed
    .flatMap(({ words }) => words.flatMap(({ morphs }) => morphs))
    .filter(({ confidence, origin }) => origin === 'model' && confidence !== undefined);
  const unsure = guesses.filter(({ gloss }) => gloss === UNKNOWN_GLOSS).length;
  return `${file}: ${guesses.length - unsure} morphs glossed, ${unsure} left as ${UNKNOWN_GLOSS}.\n`;
}

async function listNewMorphs(glossed: readonly Sentence[], glosser: Glosser): Promise<string> {
  const { newMorphs } = await import('@glosskit/glosser');
  const rows = newMorphs(glossed, glosser).map(({ form, count, gloss = '', line = '' }) =>
    [form, count, gloss, line].join('\t'),
  );
  return ['New morph\tCount\tGuess\tFirst line', ...rows, ''].join('\n');
}

async function gloss(file: string, flags: GlossFlags): Promise<void> {
  const inputs = [file, ...flags.model, flags.dictionary] as const;
  await assertNotAnInput(flags.output, inputs);
  const document = await loadDocument(file, flags);
  const dictionary = await loadDictionary(flags);
  const glosser = await openGlosser(flags);
  try {
    const { minConfidence, alternatives, examples } = flags;
    const predicted = await inFile(file, () => {
      if (document.sentences.length === 0) {
        const remedy = 'Give a file with text; "glosskit inspect" shows what was read.';
        throw new GlosskitError({
          code: 'no-sentences',
          message: 'There are no sentences.',
          remedy,
        });
      }
      return withProgress((task) =>
        glosser.gloss(document.sentences, { ...task, minConfidence, alternatives, examples }),
      );
    });
    warn(file, document.problems);
    const glossed = dictionary?.correct(predicted, glosser) ?? predicted;
    await saveDocument(document, glossed, flags, inputs);
    process.stderr.write(summarise(file, glossed));
    if (flags.newMorphs) process.stderr.write(await listNewMorphs(glossed, glosser));
  } finally {
    await glosser.dispose?.();
  }
}

export function registerGloss(program: Command): void {
  const command = program
    .command('gloss')
    .description('fill in the missing segmentation and glosses of a text')
    .argument('<file>', 'raw, segmented or partly glossed text, or - for standard input');
  addModelOptions(command)
    .option('--min-confidence <p>', 'write ??? below this; 0 always guesses', parseProbability)
    .option('--alternatives <n>', 'ranked alternatives to keep in jsonl', parseWholeNumber)
    .option('--examples <n>', 'supporting examples for each, in jsonl', parseWholeNumber)
    .option('--new-morphs', 'list the morphs that are new to the model, on standard error')
    .action(gloss);
  addDictionaryOptions(addWriteOptions(addReadOptions(command)));
  addExamples(command, [
    'gloss story.txt -m model.glosskit -o story-glossed.txt',
    'gloss story.txt -m model.glosskit --to jsonl --alternatives 5 --examples 2',
    'gloss story.txt -m model.glosskit --min-confidence 0 --new-morphs',
  ]);
}
