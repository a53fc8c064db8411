import type { FormatOptions } from '@glosskit/igt-format/formats';
import { Option, type Command } from 'commander';
import { encodingOption, outputOption, parseProbability } from '../options.js';
import { formats } from './formats.js';

export interface ReadFlags extends FormatOptions {
  from?: string;
}

export interface WriteFlags extends ReadFlags {
  to?: string;
  output?: string;
  lift?: string;
}

function addGroup(command: Command, heading: string, options: readonly Option[]): Command {
  for (const option of options) command.addOption(option.helpGroup(heading));
  return command;
}

/** Adds the options of every command that reads interlinear text. */
export function addReadOptions(command: Command): Command {
  const from = new Option('--from <format>', 'the input format, instead of recognising it');
  command.addOption(from.choices(formats.FORMAT_NAMES)).addOption(encodingOption());
  const tier = (part: string, what: string): Option =>
    new Option(`--${part}-tier <name>`, `the tier, marker or column of ${what}`);
  return addGroup(command, 'Where "glosskit inspect" shows a wrong choice:', [
    new Option('--sheet <name>', 'Excel: the name or number of the sheet'),
    tier('text', 'the text'),
    new Option('--word-tier <name>', 'ELAN: the tier of the words'),
    tier('morph', 'the morphs'),
    tier('gloss', 'the glosses'),
    tier('pos', 'the parts of speech'),
    tier('translation', 'the translation'),
    new Option('--record-marker <name>', 'Toolbox: the marker that starts a sentence'),
    new Option('--columns <unit>', 'Toolbox: what columns are padded by').choices([
      'bytes',
      'characters',
    ]),
    new Option('--items <kind>', 'CLDF, ELAN: what a glossed item is').choices(['words', 'morphs']),
    new Option('--writing-system <code>', 'FLEx: the writing system of the text'),
    new Option('--gloss-language <code>', 'FLEx: the language of the glosses'),
    new Option('--translation-language <code>', 'FLEx, CoNLL-U: the language of the translation'),
  ]);
}

/** Adds the options of every command that writes interlinear text. */
export function addWriteOptions(command: Command): Command {
  const to = new Option(
    '--to <format>',
    "the output format (default: by the extension of -o, or the input's)",
  );
  command.addOption(to.choices(formats.OUTPUT_FORMAT_NAMES)).addOption(outputOption());
  addGroup(command, 'Back to FLEx:', [
    new Option(
      '--importable <p>',
      'leave guesses this sure unmarked; FLEx imports them as approved',
    ).argParser(parseProbability),
    new Option('--lift <file>', 'also write the morphs that have no entry, as LIFT'),
  ]);
  return addGroup(command, 'HTML and LaTeX:', [
    new Option('--title <text>', 'the heading'),
    new Option('--doubt-below <p>', 'shade guesses less sure than this (default: 0.8)').argParser(
      parseProbability,
    ),
    new Option('--latex-package <name>', 'the examples package (default: gb4e)').choices([
      'gb4e',
      'expex',
    ]),
    new Option('--fragment', 'LaTeX: only the examples, with no preamble'),
  ]);
}
