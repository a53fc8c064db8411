import { Argument, Option, type Command } from 'commander';
import { scoreGlossers } from '../neural/glossing.js';
import { compareWithPytorch } from '../neural/parity.js';
import { addDeviceOptions, pythonOption } from '../neural/peer.js';
import { compareTokenizer, scoreSeq2Seq } from '../neural/seq2seq.js';
import { scoreTaggers } from '../neural/tagging.js';
import { LANGUAGES } from '../shared-task.js';

const REPOSITORY = ['<repository>', 'a copy of github.com/sigmorphon/2023glossingST'] as const;

export function registerNeural(program: Command): void {
  const neural = program.command('neural').description('the models that "finetune" exports');
  const scoring = (name: string, description: string): Command =>
    addDeviceOptions(neural.command(name).description(description)).addOption(
      new Option('--splits <split...>', 'what to score').choices(['dev', 'test']).default(['dev']),
    );
  const glossing = (name: string, description: string): Command =>
    scoring(name, description)
      .argument(...REPOSITORY)
      .addArgument(new Argument('<language>').choices(Object.keys(LANGUAGES)))
      .argument('<models...>', 'exported folders');

  glossing('gloss', 'XLM-R glossers, and the first in an ensemble with the default glosser')
    .option('--dictionary <file>', 'also score with post-correction from this')
    .action(scoreGlossers);

  glossing('byt5', 'ByT5 glossers, with and without the constraint')
    .option('--greedy', 'leave out the beam search')
    .action(scoreSeq2Seq);

  scoring('codeswitch', 'mBERT taggers on GUA-SPA')
    .argument('<folder>', 'the files of github.com/pln-fing-udelar/gua-spa-2023')
    .argument('<models...>', 'exported folders')
    .option('--crf <file>', 'a default tagger, to score ensembles with')
    .action(scoreTaggers);

  addDeviceOptions(neural.command('parity'))
    .description("output and speed beside PyTorch's, on a run's dev set")
    .argument('<work>', "the run's .training folder")
    .argument('<models...>', 'its exports')
    .option('--dev <file>', "a classifier's dev file")
    .option('--repeats <n>', 'timed passes; 0 only compares output', Number, 1)
    .option('--sentences <n>', 'for ByT5: how many examples to decode', Number, Infinity)
    .option('--max-length <n>', 'for ByT5: the most tokens to write', Number, 128)
    .addOption(pythonOption())
    .action(compareWithPytorch);

  neural
    .command('tokenizer')
    .description("the byte tokenizer beside Transformers', on all seven languages")
    .argument(...REPOSITORY)
    .addOption(pythonOption())
    .action(compareTokenizer);
}
