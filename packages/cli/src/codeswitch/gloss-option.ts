import type { Convention } from '@glosskit/codeswitch';
import type { Glosser } from '@glosskit/igt-format';
import { Option, type Command } from 'commander';
import type { DeviceFlags } from '../neural/index.js';
import { loadTaggers } from './files.js';

export interface TaggerFlags extends DeviceFlags {
  tagger?: string;
  mainLanguage?: string;
  embedded?: Convention;
}

const parseConvention = (value: string): Convention =>
  value === 'copy' || value === 'translate' ? value : { label: value };

export function addTaggerOptions(command: Command): Command {
  const options = [
    new Option(
      '--tagger <model>',
      "a codeswitch model: adds each word's language, and keeps loans whole",
    ),
    new Option(
      '--main-language <label>',
      "the tagger's label for the glossed language (default: found)",
    ),
    new Option(
      '--embedded <how>',
      'gloss new loans by copy, translate or a label (default: as the corpus does)',
    ).argParser(parseConvention),
  ];
  for (const option of options) command.addOption(option.helpGroup('Text that mixes languages:'));
  return command;
}

export async function withTaggerOption(glosser: Glosser, flags: TaggerFlags): Promise<Glosser> {
  if (flags.tagger === undefined) return glosser;
  const { withTagger } = await import('@glosskit/codeswitch');
  const tagger = await loadTaggers([flags.tagger], flags);
  return withTagger(glosser, tagger, {
    mainLanguage: flags.mainLanguage,
    convention: flags.embedded,
  });
}
