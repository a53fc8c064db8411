import { InvalidArgumentError, Option, type Command } from 'commander';
import { addReadOptions } from '../io/documents.js';
import { encodeByt5, encodeCodeswitch, encodeGloss } from '../neural/encode.js';
import { addExamples, encodingOption, outputOption, parseWholeNumber } from '../options.js';

function collectRomanization(value: string, earlier: string[] = []): string[] {
  if (/^[^:]+(:(ipa|latin))?$/.test(value)) return [...earlier, value];
  throw new InvalidArgumentError('Give a language name, followed by :ipa or :latin if you wish.');
}

function addTask(encode: Command, name: string, description: string, maxTokens: number): Command {
  return encode
    .command(name)
    .description(description)
    .argument('<corpus...>', 'the training files')
    .option('--dev <file...>', 'what chooses the best model (default: every tenth sentence)')
    .option('--max-tokens <n>', 'split longer sentences', parseWholeNumber, maxTokens)
    .addOption(outputOption());
}

export function registerEncode(program: Command): void {
  const encode = program
    .command('encode')
    .description('encode corpora for fine-tuning a transformer ("finetune" runs this itself)');
  const tokenizer = ['--tokenizer <folder>', "where the base model's tokenizer.json is"] as const;

  const gloss = addTask(encode, 'gloss', 'for XLM-R: one label for each morph', 256)
    .requiredOption(...tokenizer)
    .option('--pretrain <file...>', 'for a first stage, such as the output of "augment"')
    .action(encodeGloss);
  addReadOptions(gloss);

  addTask(encode, 'codeswitch', 'for mBERT: language, entity and code class labels', 256)
    .requiredOption(...tokenizer)
    .option('--unlabelled <file...>', 'text for a masked-language-model stage')
    .addOption(
      new Option('--tasks <task...>', 'the tasks to learn together (default: all)').choices([
        'language',
        'entity',
        'codeClass',
      ]),
    )
    .addOption(encodingOption())
    .action(encodeCodeswitch);

  const byt5 = addTask(encode, 'byt5', 'for ByT5: prompts and gloss lines', 768)
    .option(tokenizer[0], `${tokenizer[1]} (default: ByT5's bytes)`)
    .option('--pretrain <file...>', 'for a first stage, such as the output of "odin" or "augment"')
    .option('--prompt <template>', "a text with {source} in it (default: He et al.'s)")
    .option(
      '--romanize <language>',
      'convert it from Lezgi Cyrillic to IPA, or with :latin to Latin',
      collectRomanization,
    )
    .addHelpText(
      'after',
      '\nName the language of a file as Lezgi=FILE, or as Uspanteko:Spanish=FILE if its\ntranslations are not in English.',
    )
    .action(encodeByt5);
  addReadOptions(byt5);

  addExamples(encode, [
    'encode gloss train.txt --dev dev.txt --tokenizer xlm-roberta-base -o dataset.json',
    'encode byt5 Lezgi=lez.txt Tsez=ddo.txt --romanize Lezgi -o dataset.json',
  ]);
}
