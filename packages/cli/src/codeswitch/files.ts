import { stat } from 'node:fs/promises';
import type { Corpus, CorpusFormat, Tagger } from '@glosskit/codeswitch';
import { describeProblem, inFile } from '../io/failures.js';
import { readBytes, readText } from '../io/input.js';
import { ensembleTagger, openTaggerFolder, type DeviceFlags } from '../neural/index.js';

export interface CorpusFlags {
  from?: CorpusFormat;
  encoding?: string;
}

const MOST_WARNINGS = 10;

export async function loadCorpus(
  path: string,
  flags: CorpusFlags,
  reader: 'readCorpus' | 'readLabelledCorpus',
): Promise<Corpus> {
  const library = await import('@glosskit/codeswitch');
  const source = await readText(path, flags.encoding);
  const corpus = await inFile(path, () => library[reader](source, { from: flags.from }));
  const lines = corpus.problems.slice(0, MOST_WARNINGS).map((each) => describeProblem(each, path));
  const more = corpus.problems.length - lines.length;
  if (more > 0) lines.push(`${path}: ${more} more problems.`);
  for (const line of lines) process.stderr.write(`${line}\n`);
  return corpus;
}

/** Opens the models that `-m` names, as one tagger. */
export async function loadTaggers(paths: readonly string[], flags: DeviceFlags): Promise<Tagger> {
  const { loadTagger } = await import('@glosskit/codeswitch');
  const open = async (path: string): Promise<Tagger> =>
    path !== '-' && (await stat(path)).isDirectory()
      ? openTaggerFolder(path, flags)
      : loadTagger(await readBytes(path));
  const members: Tagger[] = [];
  for (const path of paths) members.push(await inFile(path, () => open(path)));
  return ensembleTagger(members);
}
