import { GlosskitError } from '@glosskit/core';
import { countCorpus, type Sentence } from '@glosskit/igt-format';
import type { Command } from 'commander';
import { loadCorpora } from '../io/corpora.js';
import { addReadOptions, type ReadFlags } from '../io/documents.js';
import { inFile } from '../io/failures.js';
import { print } from '../io/output.js';
import { addExamples, collect } from '../options.js';
import { describeScores } from '../reports/gloss-scores.js';

interface EvaluateFlags extends ReadFlags {
  gold: string;
  train?: string[];
  json?: boolean;
}

function hasGlosses(sentences: readonly Sentence[]): boolean {
  return (
    countCorpus(sentences).glossedMorphs > 0 ||
    sentences.some((own) => own.unalignedGloss ?? own.words.some((word) => word.gloss))
  );
}

async function loadGlossed(path: string, flags: ReadFlags, remedy: string): Promise<Sentence[]> {
  const sentences = await loadCorpora([path], flags);
  if (!hasGlosses(sentences)) {
    throw new GlosskitError({
      code: 'no-glosses',
      message: 'This file has no glosses.',
      remedy,
      file: path,
    });
  }
  return sentences;
}

async function evaluate(file: string, flags: EvaluateFlags): Promise<void> {
  const { assertCorresponding, evaluateGlosses } = await import('@glosskit/metrics');
  const predicted = await loadGlossed(file, flags, 'Give the output of "glosskit gloss".');
  const gold = await loadGlossed(flags.gold, flags, 'Give the text as a person glossed it.');
  await inFile(file, () => assertCorresponding(predicted, gold));
  const corpora: Sentence[][] = [];
  for (const path of flags.train ?? []) {
    corpora.push(await loadGlossed(path, flags, 'Give the corpus on which the model was trained.'));
  }
  const train = flags.train && corpora.flat();
  const scores = await inFile(flags.gold, () => evaluateGlosses(predicted, gold, { train }));
  await print(flags.json ? `${JSON.stringify(scores, null, 2)}\n` : describeScores(scores));
}

export function registerEvaluate(program: Command): void {
  const command = program
    .command('evaluate')
    .description("score predicted glosses against a person's")
    .argument('<predicted>', 'the glossed text, or - for standard input')
    .requiredOption('--gold <file>', 'the same sentences, as a person glossed them')
    .option(
      '--train <corpus>',
      'the training corpus, to score seen and unseen words apart (repeatable)',
      collect,
    )
    .option('--json', 'print every score and confusion as JSON, in fractions')
    .action(evaluate);
  addExamples(addReadOptions(command), [
    'evaluate glossed.txt --gold gold.txt',
    'evaluate glossed.jsonl --gold gold.txt --train corpus.txt --json',
  ]);
}
