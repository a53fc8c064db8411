import { Option, type Command } from 'commander';
import { evaluate } from '../codeswitch/evaluate.js';
import { tag } from '../codeswitch/tag.js';
import { train } from '../codeswitch/train.js';
import { deviceOption } from '../neural/index.js';
import { addExamples, encodingOption, outputOption } from '../options.js';

const FORMATS = ['gua-spa', 'conllu', 'jsonl', 'text'];

function addReadOptions(command: Command): Command {
  const from = new Option('--from <format>', 'the input format, instead of recognising it');
  return command.addOption(from.choices(FORMATS)).addOption(encodingOption());
}

function registerTrain(parent: Command): void {
  const preset = new Option('--preset <name>', 'the default model, or one of Pugh & Tyers 2023');
  const command = parent
    .command('train')
    .description('learn from labelled text')
    .argument('<corpus...>', 'GUA-SPA files, or CoNLL-U with Lang= in MISC')
    .requiredOption('-o, --output <model>', 'the model file to write')
    .option('--unlabelled <file...>', 'plain texts or word lists, each mostly in one language')
    .addOption(preset.choices(['default', 'paper-crf', 'baseline']))
    .action(train);
  addExamples(addReadOptions(command), [
    'codeswitch train train.txt -o jopara.model',
    'codeswitch train train.txt -o jopara.model --unlabelled wikipedia.txt /usr/share/dict/spanish',
  ]);
}

function registerTag(parent: Command): void {
  const to = new Option(
    '--to <format>',
    "the output format (default: the input's; on a terminal, text)",
  );
  const command = parent
    .command('tag')
    .description("label each word's language, named entities and code class")
    .argument(
      '<file>',
      'GUA-SPA, CoNLL-U or raw text with a sentence on each line; - for standard input',
    )
    .requiredOption(
      '-m, --model <model>',
      'a model file or folder; repeat it to average several',
      (path: string, earlier: string[] = []) => [...earlier, path],
    )
    .addOption(deviceOption())
    .option('--retag', 'replace the labels that the file already has, instead of keeping them')
    .addOption(to.choices(FORMATS))
    .addOption(outputOption())
    .action(tag);
  addExamples(addReadOptions(command), [
    'codeswitch tag posts.txt -m jopara.model',
    'codeswitch tag posts.txt -m jopara.model --to jsonl -o posts.jsonl',
    'codeswitch tag treebank.conllu -m frisian.model -o tagged.conllu',
  ]);
}

function registerEvaluate(parent: Command): void {
  const command = parent
    .command('evaluate')
    .description("score predicted labels against a person's")
    .argument('<predicted>', 'the tagged text, or - for standard input')
    .requiredOption('--gold <file>', 'the same tokens, as a person labelled them')
    .option('--json', 'print every score as JSON, in fractions')
    .action(evaluate);
  addExamples(addReadOptions(command), ['codeswitch evaluate tagged.txt --gold gold.txt']);
}

export function registerCodeswitch(program: Command): void {
  const parent = program.command('codeswitch').description('analyse text that mixes languages');
  registerTrain(parent);
  registerTag(parent);
  registerEvaluate(parent);
}
