import type { Corpus, PresetName, Sentence, TrainedTagger } from '@glosskit/codeswitch';
import { GlosskitError } from '@glosskit/core';
import { listCorpus } from '../io/corpora.js';
import { inFile } from '../io/failures.js';
import { readText } from '../io/input.js';
import { assertPlaceForModel, writeOutput } from '../io/output.js';
import { withProgress } from '../io/progress.js';
import { loadCorpus, warnOfSome, type CorpusFlags } from './files.js';

interface TrainFlags extends CorpusFlags {
  output: string;
  unlabelled?: string[];
  language?: [name: string, path: string][];
  preset?: PresetName;
  approve?: boolean;
}

/** Several files for one language are joined. */
async function loadLanguages({
  language,
  encoding,
}: TrainFlags): Promise<Record<string, string> | undefined> {
  if (!language) return undefined;
  const texts = new Map<string, string>();
  for (const [name, path] of language)
    texts.set(name, `${texts.get(name) ?? ''}${await readText(path, encoding)}\n`);
  return Object.fromEntries(texts);
}

async function summarise(
  { scheme }: TrainedTagger,
  sentences: readonly Sentence[],
  flags: TrainFlags,
): Promise<void> {
  const { LAYERS, goldLayers } = await import('@glosskit/codeswitch');
  const gold = goldLayers(sentences);
  const names = { language: 'languages', entity: 'named entities', codeClass: 'code classes' };
  for (const layer of LAYERS) {
    const labels = scheme.labels[layer].flatMap((label) => {
      if (layer === 'language') return label;
      return label.startsWith('B-') ? label.slice(2) : [];
    });
    if (labels.length === 0) continue;
    const count = gold.filter((each) => each[layer]).length;
    const texts =
      layer === 'language' && flags.language ? `${flags.language.length} texts and ` : '';
    process.stderr.write(
      `Learnt ${names[layer]} (${labels.join(', ')}) from ${texts}${count}${texts && ' labelled'} sentences.\n`,
    );
  }
}

export async function train(paths: string[], flags: TrainFlags): Promise<void> {
  const { assertLabelled, personsLabels } = await import('@glosskit/codeswitch');
  const { trainTaggerInThreads } = await import('@glosskit/codeswitch/node');
  if (paths.length === 0 && !flags.language) {
    const remedy = 'Give labelled text, or a text of each language with --language.';
    throw new GlosskitError({
      code: 'no-labels',
      message: 'There is nothing to learn from.',
      remedy,
    });
  }
  const files = (await listCorpus(paths, flags)).map(({ path }) => path);
  const inputs = [
    ...files,
    ...(flags.unlabelled ?? []),
    ...(flags.language ?? []).map(([, path]) => path),
  ];
  await assertPlaceForModel(flags.output, inputs);

  const corpora: Corpus[] = [];
  for (const path of files) {
    const corpus = personsLabels(await loadCorpus(path, flags), flags);
    // In a folder, some files may be waiting for their labels.
    if (!flags.language && paths.includes(path)) await inFile(path, () => assertLabelled(corpus));
    warnOfSome(path, corpus.problems);
    corpora.push(corpus);
  }
  const sentences = corpora.flatMap((corpus) => corpus.sentences);
  const unlabelled: string[] = [];
  for (const path of flags.unlabelled ?? []) unlabelled.push(await readText(path, flags.encoding));
  const options = { preset: flags.preset, unlabelled, languages: await loadLanguages(flags) };

  const tagger = await inFile((paths.length > 0 ? paths : inputs).join(', '), () =>
    withProgress((task) => trainTaggerInThreads(sentences, { ...options, ...task })),
  );
  await writeOutput(tagger.save(), flags.output, inputs);
  await summarise(tagger, sentences, flags);
}
