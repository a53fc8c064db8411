import type { CrfGlosser } from '@glosskit/glosser';
import type { Glosser } from '@glosskit/igt-format';
import { Option, type Command } from 'commander';
import {
  decodingOptions,
  deviceOption,
  isModelFolder,
  openGlosserFolder,
  precisionOption,
} from '../neural/index.js';
import type { DecodingFlags } from '../neural/index.js';
import { collect } from '../options.js';
import { inFile } from './failures.js';
import { readBytes } from './input.js';

export interface ModelFlags extends DecodingFlags {
  model: string[];
}

export function addModelOptions(command: Command): Command {
  const model = new Option(
    '-m, --model <path>',
    'a model file or folder; repeat it for an ensemble',
  )
    .argParser(collect)
    .makeOptionMandatory();
  for (const option of [model, deviceOption(), precisionOption(), ...decodingOptions()])
    command.addOption(option);
  return command;
}

export async function loadGlosserFile(path: string): Promise<CrfGlosser> {
  const { loadGlosser } = await import('@glosskit/glosser');
  const bytes = await readBytes(path);
  return inFile(path, () => loadGlosser(bytes, { inPlace: true }));
}

export async function openGlosser(flags: ModelFlags): Promise<Glosser> {
  const glossers: Glosser[] = [];
  for (const path of flags.model) {
    const isFolder = await inFile(path, () => isModelFolder(path));
    glossers.push(await (isFolder ? openGlosserFolder(path, flags) : loadGlosserFile(path)));
  }
  if (glossers.length === 1) return glossers[0];
  return (await import('@glosskit/igt-format/glossing')).ensembleGlossers(glossers);
}
