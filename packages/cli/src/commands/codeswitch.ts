import { InvalidArgumentError, Option, type Command } from 'commander';
import { evaluate } from '../codeswitch/evaluate.js';
import { review } from '../codeswitch/review.js';
import { report, stats } from '../codeswitch/stats.js';
import { tag } from '../codeswitch/tag.js';
import { train } from '../codeswitch/train.js';
import { deviceOption, precisionOption } from '../neural/index.js';
import { addExamples, collect, encodingOption, outputOption } from '../options.js';
import { parseProbability, parseWholeNumber } from '../options.js';

const FORMATS = ['text', 'csv', 'xlsx', 'eaf', 'jsonl', 'conllu', 'gua-spa', 'columns'];

function addReadOptions(command: Command): Command {
  const from = new Option('--from <format>', 'the input format, instead of recognising it');
  return command
    .addOption(from.choices(FORMATS))
    .option('--text-column <name>', 'the column, JSON field or ELAN tier that holds the text')
    .option('--sheet <name>', 'Excel: the name or number of the sheet')
    .addOption(encodingOption());
}

const modelOption = (description: string): Option =>
  new Option('-m, --model <model>', description).argParser(collect);

/** Adds a command that reads tagged text, or tags it on the way. */
function addTaggedCommand(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .argument('<file...>', 'tagged texts, folders of them, or - for standard input')
    .addOption(modelOption('guess whatever a person has not labelled, with this tagger'))
    .addOption(deviceOption())
    .addOption(precisionOption());
}

function addStatsOptions(command: Command): Command {
  const parseList = (list: string): string[] => list.split(',').map((item) => item.trim());
  return command
    .option('--by <field>', 'group by speaker, file or any column; may be repeated', collect)
    .option('--languages <list>', 'the labels that are languages, such as gn,es', parseList)
    .option('--across-sentences', 'also count switches from one sentence to the next')
    .option('--top <n>', 'how many words to list (default: 10)', parseWholeNumber)
    .addOption(outputOption());
}

function parseLanguage(value: string, earlier: string[][] = []): string[][] {
  const match = /^([^=]+)=(.+)$/s.exec(value);
  if (match) return [...earlier, match.slice(1)];
  throw new InvalidArgumentError('Give a label and a file, as in gn=guarani.txt.');
}

function registerTrain(parent: Command): void {
  const preset = new Option('--preset <name>', 'the default model, or one of Pugh & Tyers 2023');
  const command = parent
    .command('train')
    .description('learn from labelled text, or from a text of each language')
    .argument('[corpus...]', 'labelled files or folders; with --language, unlabelled ones too')
    .requiredOption('-o, --output <model>', 'the model file to write')
    .option(
      '--language <label=file>',
      'a plain text or word list of one language; repeat it',
      parseLanguage,
    )
    .option('--approve', "take the files' guesses as checked, and learn from them too")
    .option('--unlabelled <file...>', 'plain texts or word lists, each mostly in one language')
    .addOption(preset.choices(['default', 'paper-crf', 'baseline']))
    .action(train);
  addExamples(addReadOptions(command), [
    'codeswitch train posts.csv --language gn=guarani.txt --language es=spanish.txt -o jopara.model',
    'codeswitch train corrected.csv --approve -o jopara.model',
    'codeswitch train train.txt -o jopara.model --unlabelled wikipedia.txt /usr/share/dict/spanish',
  ]);
}

function registerTag(parent: Command): void {
  const to = new Option(
    '--to <format>',
    "the output format (default: by the extension of -o, or the input's; on a terminal, text)",
  );
  const rows = new Option('--rows <unit>', 'CSV and Excel: what each row holds');
  const command = parent
    .command('tag')
    .description("label each word's language, named entities and code class")
    .argument('<file...>', 'texts, folders of them, or - for standard input')
    .addOption(
      modelOption('a model file or folder; repeat it to average several').makeOptionMandatory(),
    )
    .addOption(deviceOption())
    .addOption(precisionOption())
    .option('--refresh', 'make earlier guesses again')
    .option('--retag', "replace all the file's labels, a person's too")
    .addOption(to.choices(FORMATS))
    .addOption(rows.choices(['sentences', 'tokens']))
    .addOption(outputOption())
    .action(tag);
  addExamples(addReadOptions(command), [
    'codeswitch tag posts.txt -m jopara.model',
    'codeswitch tag posts.xlsx -m jopara.model -o tagged.xlsx',
    'codeswitch tag posts.csv -m jopara.model --rows tokens -o tokens.csv',
    'codeswitch tag interviews/ -m jopara.model -o tagged/',
  ]);
}

function registerReview(parent: Command): void {
  const to = new Option(
    '--to <format>',
    'write them in this format (default with -o: a table of tokens)',
  );
  const command = addTaggedCommand(parent, 'review', 'list the sentences most worth correcting')
    .option('-n, --limit <n>', 'how many (default: 20)', parseWholeNumber)
    .addOption(to.choices(FORMATS))
    .addOption(outputOption())
    .action(review);
  addExamples(addReadOptions(command), [
    'codeswitch review posts.csv -m jopara.model -o to-correct.xlsx',
  ]);
}

function registerStats(parent: Command): void {
  const command = addTaggedCommand(
    parent,
    'stats',
    'count languages and switches, and give the mixing indices',
  );
  addStatsOptions(command)
    .option('--json', 'print every figure as JSON')
    .addOption(new Option('--csv', 'print a row for each group as CSV').conflicts('json'))
    .action(stats);
  addExamples(addReadOptions(command), [
    'codeswitch stats tagged/ --by speaker',
    'codeswitch stats tagged.csv --by user -o indices.csv',
  ]);
}

function registerReport(parent: Command): void {
  const command = addTaggedCommand(
    parent,
    'report',
    'show the text and its indices in one HTML file',
  );
  addStatsOptions(command)
    .option('--title <text>', 'the heading')
    .option(
      '--doubt-below <p>',
      'flag guesses less sure than this (default: 0.8)',
      parseProbability,
    )
    .action(report);
  addExamples(addReadOptions(command), ['codeswitch report tagged/ --by speaker -o report.html']);
}

function registerEvaluate(parent: Command): void {
  const command = parent
    .command('evaluate')
    .description("score predicted labels against a person's")
    .argument('<predicted>', 'the tagged text, or - for standard input')
    .requiredOption('--gold <file>', 'the same tokens, as a person labelled them')
    .option('--approve', 'take the guesses that are left in the gold as checked')
    .option('--json', 'print every score as JSON, in fractions')
    .action(evaluate);
  addExamples(addReadOptions(command), ['codeswitch evaluate tagged.txt --gold gold.txt']);
}

export function registerCodeswitch(program: Command): void {
  const parent = program.command('codeswitch').description('analyse text that mixes languages');
  const commands = [
    registerTrain,
    registerTag,
    registerReview,
    registerStats,
    registerReport,
    registerEvaluate,
  ];
  for (const register of commands) register(parent);
}
