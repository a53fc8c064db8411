import { Option, type Command } from 'commander';
import { addReadOptions, addWriteOptions, loadDocument, saveSentences } from '../io/documents.js';
import type { WriteFlags } from '../io/documents.js';
import { warn } from '../io/failures.js';
import { writeOutput } from '../io/output.js';
import { addExamples } from '../options.js';

interface RomanizeFlags extends WriteFlags {
  scheme: 'latin' | 'ipa';
  labialisation: boolean;
  reverse?: boolean;
}

/** Other formats also hold notes, media links and tiers that a sentence has no place for. */
const WHOLLY_READ = ['text', 'sigmorphon', 'jsonl'];

async function run(file: string, flags: RomanizeFlags): Promise<void> {
  const { convertSourceTiers, fromLatin, romanize } = await import('@glosskit/romanize-lezgi');
  const convert = flags.reverse ? fromLatin : (text: string) => romanize(text, flags);
  const { source, format, sentences, problems, dataset } = await loadDocument(file, flags);
  warn(file, problems);
  if (format === 'text' && !flags.to) {
    // In plain text, what follows a tab is the translation.
    await writeOutput(source.replace(/^\t*[^\t\r\n]+/gm, convert), flags.output, [file]);
    return;
  }
  const converted = sentences.map((sentence) => convertSourceTiers(sentence, convert));
  await saveSentences(converted, format, flags, [file, dataset?.metadataPath, dataset?.tablePath]);
  if (!WHOLLY_READ.includes(format)) {
    process.stderr.write(`${file}: The output has only the interlinear tiers and translations.\n`);
  }
}

export function registerRomanize(program: Command): void {
  const command = program
    .command('romanize')
    .description('convert Lezgi from Cyrillic, leaving glosses and translations alone')
    .argument('[file]', 'plain or interlinear text, or - for standard input', '-')
    .addOption(
      new Option('--scheme <name>', "latin converts back; ipa is He et al.'s mapping")
        .choices(['latin', 'ipa'])
        .default('latin'),
    )
    .option('--no-labialisation', 'in IPA, write every в as v, as He et al. did')
    .addOption(new Option('--reverse', 'convert the Latin scheme to Cyrillic').conflicts('scheme'))
    .action(run);
  addWriteOptions(addReadOptions(command));
  addExamples(command, [
    'romanize corpus.txt -o latin.txt',
    'romanize latin.txt --reverse',
    'romanize corpus.txt --scheme ipa',
  ]);
}
