import type { Command } from 'commander';
import { loadGlosserFile } from '../io/models.js';
import { assertPlaceForModel, print, writeOutput } from '../io/output.js';
import { addExamples, parseWholeNumber } from '../options.js';

async function weights(
  path: string,
  { top, json }: { top: number; json?: boolean },
): Promise<void> {
  const heaviest = (await loadGlosserFile(path)).heaviestWeights(top);
  if (json) return print(`${JSON.stringify(heaviest, null, 2)}\n`);
  const rows = Object.entries(heaviest).flatMap(([task, list]) =>
    list.map(({ name, weight, prior, description }) =>
      [task, name, weight.toFixed(2), prior, description].join('\t'),
    ),
  );
  return print(`${['Task\tFeature\tWeight\tPrior\tMeaning', ...rows].join('\n')}\n`);
}

async function upgrade(
  path: string,
  flags: { output: string; keepTexts?: boolean },
): Promise<void> {
  const { output, keepTexts = false } = flags;
  await assertPlaceForModel(output, [path]);
  const glosser = await loadGlosserFile(path);
  await writeOutput(glosser.save({ keepTexts }), output, [path]);
  const texts = keepTexts && glosser.keepsTexts ? 'with' : 'without';
  process.stderr.write(`${output}: saved in the current format, ${texts} its sentences.\n`);
}

export function registerModel(program: Command): void {
  const model = program.command('model').description('look into a glossing model, or upgrade it');
  const weightsCommand = model
    .command('weights')
    .description('list the features that count most, by name')
    .argument('<model>', 'a file that "train" wrote')
    .option('--top <n>', 'how many to list for each task', parseWholeNumber, 20)
    .option('--json', 'print JSON')
    .action(weights);
  const upgradeCommand = model
    .command('upgrade')
    .description('save a model in the current format, leaving out its sentences')
    .argument('<model>', 'a file that "train" wrote')
    .requiredOption('-o, --output <file>', 'the new model file to write')
    .option('--keep-texts', 'keep any sentences that it holds')
    .action(upgrade);
  addExamples(weightsCommand, ['model weights model.glosskit --top 10']);
  addExamples(upgradeCommand, ['model upgrade old.glosskit -o new.glosskit']);
  addExamples(model, [
    'model weights model.glosskit',
    'model upgrade old.glosskit -o new.glosskit',
  ]);
}
