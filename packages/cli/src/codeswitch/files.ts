import type { Corpus, ReadOptions, Sentence, Tagger } from '@glosskit/codeswitch';
import { GlosskitError, type Problem } from '@glosskit/core';
import { listCorpus } from '../io/corpora.js';
import { inFile, warnOfAll } from '../io/failures.js';
import { readBytes } from '../io/input.js';
import { assertNotAnInput } from '../io/output.js';
import { withProgress } from '../io/progress.js';
import {
  ensembleTagger,
  isModelFolder,
  openTaggerFolder,
  type DeviceFlags,
} from '../neural/index.js';

export type CorpusFlags = Pick<ReadOptions, 'from' | 'encoding' | 'textColumn' | 'sheet'>;

const MOST_WARNINGS = 10;

export function warnOfSome(
  path: string,
  problems: readonly Problem[],
  total = problems.length,
): void {
  warnOfAll(path, problems.slice(0, MOST_WARNINGS));
  if (total > MOST_WARNINGS)
    process.stderr.write(`${path}: ${total - MOST_WARNINGS} more problems.\n`);
}

export const readOptionsOf = (
  name: string,
  { from, encoding, textColumn, sheet }: CorpusFlags,
): ReadOptions => ({
  name,
  from,
  encoding,
  textColumn,
  sheet,
});

export async function loadCorpus(path: string, flags: CorpusFlags): Promise<Corpus> {
  const { openCorpus } = await import('@glosskit/codeswitch');
  return inFile(path, async () => openCorpus(await readBytes(path), readOptionsOf(path, flags)));
}

/** Opens the models that `-m` names, as one tagger. */
export async function loadTaggers(paths: readonly string[], flags: DeviceFlags): Promise<Tagger> {
  const { loadTagger } = await import('@glosskit/codeswitch');
  const open = async (path: string): Promise<Tagger> =>
    (await isModelFolder(path)) ? openTaggerFolder(path, flags) : loadTagger(await readBytes(path));
  const members: Tagger[] = [];
  for (const path of paths) members.push(await inFile(path, () => open(path)));
  return ensembleTagger(members);
}

export interface TaggedFlags extends CorpusFlags, DeviceFlags {
  model?: string[];
  output?: string;
}

/**
 * The sentences of files and folders, each with its `file`. With a model, whatever a person has not
 * labelled is guessed. A bad file stops the work, since totals without it would mislead.
 */
export async function loadTagged(
  paths: readonly string[],
  flags: TaggedFlags,
  { skipsTaught = false } = {},
): Promise<Sentence[]> {
  const { labelledSentences, withoutGuesses } = await import('@glosskit/codeswitch');
  const files = (await listCorpus(paths, flags)).map(({ path }) => path);
  await assertNotAnInput(flags.output, [...files, ...(flags.model ?? [])]);
  const corpora: Sentence[][] = [];
  for (const file of files) {
    const corpus = await loadCorpus(file, flags);
    warnOfSome(file, corpus.problems);
    const isBare = corpus.sentences.every(({ tokens }) =>
      tokens.every(({ language }) => !language),
    );
    if (isBare && !flags.model && corpus.sentences.length > 0) {
      const remedy = 'Tag it first, or give a tagger.';
      throw new GlosskitError({
        code: 'no-labels',
        message: 'No word has a language.',
        remedy,
        option: 'model',
        file,
      });
    }
    corpora.push(
      labelledSentences(corpus).map((own) => ({ ...own, fields: { file, ...own.fields } })),
    );
  }
  if (!flags.model) return corpora.flat();
  const tagger = await loadTaggers(flags.model, flags);
  const sentences = corpora.flat().filter((own) => !(skipsTaught && tagger.wasTaught?.(own)));
  return withProgress((task) => tagger.tag(sentences.map(withoutGuesses), task)).finally(() =>
    tagger.dispose?.(),
  );
}
