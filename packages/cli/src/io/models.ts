import type { CrfGlosser } from '@glosskit/glosser';
import type { Glosser } from '@glosskit/igt-format';
import { Option, type Command } from 'commander';
import { inFile } from './failures.js';
import { readBytes } from './input.js';

export interface ModelFlags {
  model: string[];
}

export function addModelOptions(command: Command): Command {
  const model = new Option('-m, --model <path>', 'a model file')
    .argParser((path, earlier: string[] = []) => [...earlier, path])
    .makeOptionMandatory();
  return command.addOption(model);
}

export async function loadGlosserFile(path: string): Promise<CrfGlosser> {
  const { loadGlosser } = await import('@glosskit/glosser');
  const bytes = await readBytes(path);
  return inFile(path, () => loadGlosser(bytes));
}

export function openGlosser({ model }: ModelFlags): Promise<Glosser> {
  return loadGlosserFile(model[0]);
}
