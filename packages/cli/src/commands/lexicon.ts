import { extname } from 'node:path';
import { GlosskitError } from '@glosskit/core';
import type { LexiconFormat } from '@glosskit/corpus';
import { pathsOf } from '@glosskit/igt-format/node';
import { Option, type Command } from 'commander';
import { counted } from '../corpus/display.js';
import { loadTexts } from '../corpus/texts.js';
import { addReadOptions, type ReadFlags } from '../io/documents.js';
import { writeOutput } from '../io/output.js';
import { addExamples, outputOption } from '../options.js';

interface LexiconFlags extends ReadFlags {
  to?: LexiconFormat;
  abbreviations?: boolean;
  output?: string;
}

const BY_EXTENSION: Record<string, LexiconFormat | undefined> = {
  '.lift': 'lift',
  '.sfm': 'sfm',
  '.mdf': 'sfm',
  '.db': 'sfm',
};

async function run(paths: string[], flags: LexiconFlags): Promise<void> {
  if (flags.abbreviations && (flags.to ?? 'csv') !== 'csv') {
    const message = 'Abbreviations are written only as CSV.';
    throw new GlosskitError({ code: 'unused-option', message, remedy: 'Leave out --to.' });
  }
  const corpus = await import('@glosskit/corpus');
  const texts = await loadTexts(paths, flags);
  const inputs = texts.flatMap(pathsOf);
  if (flags.abbreviations) {
    const abbreviations = corpus.listAbbreviations(texts);
    await writeOutput(corpus.writeAbbreviations(abbreviations), flags.output, inputs);
    return void process.stderr.write(`${counted(abbreviations.length, 'abbreviation')}.\n`);
  }
  const format = flags.to ?? BY_EXTENSION[extname(flags.output ?? '').toLowerCase()] ?? 'csv';
  const known = texts
    .flatMap(({ sentences }) => sentences)
    .find((each) => each.languages)?.languages;
  const entries = corpus.buildLexicon(texts);
  const content = corpus.writeLexicon(entries, format, {
    text: flags.writingSystem ?? known?.text,
    gloss: flags.glossLanguage ?? known?.gloss,
    translation: flags.translationLanguage ?? known?.translation,
  });
  await writeOutput(content, flags.output, inputs);
  process.stderr.write(`${counted(entries.length, 'entry', 'entries')}.\n`);
}

export function registerLexicon(program: Command): void {
  const to = new Option('--to <format>', 'the format (default: by the extension of -o, or csv)');
  const abbreviations = new Option(
    '--abbreviations',
    'list the grammatical labels instead, as CSV',
  );
  const command = program
    .command('lexicon')
    .description("list a corpus's morphs with their senses, or its abbreviations")
    .argument('<corpus...>', 'texts or folders of them, or - for standard input')
    .addOption(to.choices(['csv', 'lift', 'sfm']))
    .addOption(abbreviations)
    .addOption(outputOption())
    .action(run);
  addExamples(addReadOptions(command), [
    'lexicon texts/ -o lexicon.csv',
    'lexicon texts/ --writing-system tur -o lexicon.lift',
    'lexicon texts/ --abbreviations',
  ]);
}
