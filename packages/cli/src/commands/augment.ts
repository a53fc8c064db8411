import { GlosskitError } from '@glosskit/core';
import { pathsOf } from '@glosskit/igt-format/node';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { loadDocuments } from '../io/corpora.js';
import { addReadOptions, addWriteOptions, saveSentences } from '../io/documents.js';
import type { WriteFlags } from '../io/documents.js';
import { inFile, warn } from '../io/failures.js';
import { withProgress } from '../io/progress.js';
import { addExamples, parseWholeNumber } from '../options.js';

interface AugmentFlags extends WriteFlags {
  factor: number;
  seed: number;
  stems: 'lexical' | 'lowercase';
}

/** The output is built in memory. */
const MOST_WORDS = 2_000_000;

function parseFactor(value: string): number {
  if (/^\d*\.?\d+$/.test(value) && Number(value) > 0) return Number(value);
  throw new InvalidArgumentError('Give a number above 0, such as 3 or 0.5.');
}

async function run(file: string, flags: AugmentFlags): Promise<void> {
  const { augment } = await import('@glosskit/augment');
  const documents = await loadDocuments([file], flags);
  for (const { path, problems } of documents) warn(path, problems);
  const sentences = documents.flatMap((document) => document.sentences);
  const generated = await inFile(file, () => {
    if (flags.factor * sentences.reduce((sum, { words }) => sum + words.length, 0) > MOST_WORDS) {
      throw new GlosskitError({
        code: 'too-large',
        message: `That would generate more than the limit of ${MOST_WORDS} words.`,
        remedy: 'Lower --factor.',
      });
    }
    return withProgress((task) => [...augment(sentences, { ...flags, ...task })]);
  });
  await saveSentences(generated, documents[0].format, flags, [file, ...documents.flatMap(pathsOf)]);
}

export function registerAugment(program: Command): void {
  const command = program
    .command('augment')
    .description('generate artificial training sentences by swapping stems')
    .argument('<file>', 'a glossed text, a folder of them, or - for standard input')
    .option('--factor <n>', 'how many to generate for each sentence', parseFactor, 3)
    .option('--seed <n>', 'the random seed', parseWholeNumber, 1)
    .addOption(
      new Option('--stems <rule>', "how to recognise stems; lowercase is He et al.'s rule")
        .choices(['lexical', 'lowercase'])
        .default('lexical'),
    )
    .action(run);
  addWriteOptions(addReadOptions(command));
  addExamples(command, ['augment corpus.txt --factor 3 --to jsonl -o artificial.jsonl']);
}
