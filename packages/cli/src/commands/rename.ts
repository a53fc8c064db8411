import { join } from 'node:path';
import { GlosskitError } from '@glosskit/core';
import { statusOf } from '@glosskit/core/node';
import type { Renamed, Renaming, Text } from '@glosskit/corpus';
import { filesOf } from '@glosskit/igt-format/node';
import { InvalidArgumentError, type Command } from 'commander';
import { counted, harmless } from '../corpus/display.js';
import { loadTexts, textOf } from '../corpus/texts.js';
import { listCorpus } from '../io/corpora.js';
import { addReadOptions, type ReadFlags } from '../io/documents.js';
import { eachDocument } from '../io/each-document.js';
import { inFile, warnOfAll } from '../io/failures.js';
import { print, writeFiles } from '../io/output.js';
import { addExamples } from '../options.js';
import { formatTable } from '../reports/table.js';

interface RenameFlags extends ReadFlags {
  gloss: Renaming['glosses'];
  morph?: string;
  whole?: boolean;
  output?: string;
}

function parsePair(value: string, earlier: Renaming['glosses'] = []): Renaming['glosses'] {
  const [from, to, ...rest] = value.split(/(?<!\\)=/).map((side) => side.replaceAll('\\=', '='));
  if (from && to && rest.length === 0) return [...earlier, { from, to }];
  throw new InvalidArgumentError('Write it as OLD=NEW, with \\= for an equals sign in a gloss.');
}

const MOST_FORMS = 5;

function describe({ changes, count }: Renamed): string {
  if (count === 0) return 'No gloss matches.\n';
  const rows = changes.map(({ from, to, forms, places }) => {
    const shown = forms.slice(0, MOST_FORMS).concat(forms.length > MOST_FORMS ? '…' : []);
    return [...[from, to, shown.join(', ')].map(harmless), places.length];
  });
  const files = new Set(changes.flatMap(({ places }) => places.map(({ file }) => file)));
  const table = formatTable([['From', 'To', 'On', 'Count'], ...rows], { textColumns: 3 });
  return `${table}\n${counted(count, 'gloss', 'glosses')} in ${counted(files.size, 'file')}.\n`;
}

async function assertAllNew(paths: string[], flags: RenameFlags, folder: string): Promise<void> {
  for (const { relativePath } of await listCorpus(paths, flags)) {
    const file = join(folder, relativePath);
    if (!(await statusOf(file))) continue;
    const [message, remedy] = ['This file exists already.', 'Name a new folder with -o.'];
    throw new GlosskitError({ code: 'output-exists', message, remedy, file });
  }
}

async function run(paths: string[], flags: RenameFlags): Promise<void> {
  const { rename } = await import('@glosskit/corpus');
  const renaming = { glosses: flags.gloss, morph: flags.morph, whole: flags.whole };
  // A bad renaming is refused before any file is read.
  rename([], renaming);
  if (flags.output === undefined) {
    await print(describe(rename(await loadTexts(paths, flags), renaming)));
    return void process.stderr.write('Nothing was written. To rename, add -o and a new folder.\n');
  }
  await assertAllNew(paths, flags, flags.output);
  const { saveRenamed } = await import('@glosskit/corpus/documents');
  const written: Text[] = [];
  const output = join(flags.output, '/');
  await eachDocument(paths, { ...flags, output }, [], async (document, own, inputs) => {
    const saved = await inFile(document.path, () => saveRenamed(document, renaming));
    await writeFiles(await filesOf(saved, own.output ?? output, inputs, document.dataset));
    warnOfAll(document.path, saved.problems);
    if (saved.problems.length > 0) process.exitCode = 1;
    written.push(textOf(document));
  });
  await print(describe(rename(written, renaming)));
  const outcome = process.exitCode ? ', without the changes that are reported above' : '';
  process.stderr.write(`${flags.output}: ${counted(written.length, 'file')} written${outcome}.\n`);
}

export function registerRename(program: Command): void {
  const command = program
    .command('rename')
    .description('change a gloss or label throughout a corpus')
    .argument('<corpus...>', 'texts or folders of them')
    .requiredOption(
      '--gloss <old=new>',
      'a gloss, or a label within glosses (repeatable)',
      parsePair,
    )
    .option('--morph <form>', 'only on this morph; -ler and ni- also say where it attaches')
    .option('--whole', 'only whole glosses, so that go leaves go.out alone')
    .option('-o, --output <folder>', 'write the corpus here; without it, only show the changes')
    .action(run);
  addExamples(addReadOptions(command), [
    'rename texts/ --gloss PAST=PST',
    'rename texts/ --gloss PAST=PST --gloss PRES=PRS -o tidied/',
    'rename texts/ --gloss LOC=ESS --morph -de -o tidied/',
  ]);
}
