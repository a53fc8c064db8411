import type { PresetName, Sentence } from '@glosskit/codeswitch';
import { inFile } from '../io/failures.js';
import { readText } from '../io/input.js';
import { assertPlaceForModel, writeOutput } from '../io/output.js';
import { withProgress } from '../io/progress.js';
import { loadCorpus, type CorpusFlags } from './files.js';

interface TrainFlags extends CorpusFlags {
  output: string;
  unlabelled?: string[];
  preset?: PresetName;
}

export async function train(paths: string[], flags: TrainFlags): Promise<void> {
  const { LAYERS, goldLayers, trainTagger } = await import('@glosskit/codeswitch');
  const inputs = [...paths, ...(flags.unlabelled ?? [])];
  await assertPlaceForModel(flags.output, inputs);

  const corpora: Sentence[][] = [];
  for (const path of paths) {
    corpora.push((await loadCorpus(path, flags, 'readLabelledCorpus')).sentences);
  }
  const sentences = corpora.flat();
  const unlabelled: string[] = [];
  for (const path of flags.unlabelled ?? []) unlabelled.push(await readText(path, flags.encoding));

  const tagger = await inFile(paths.join(', '), () =>
    withProgress((task) => trainTagger(sentences, { preset: flags.preset, unlabelled, ...task })),
  );
  await writeOutput(tagger.save(), flags.output, inputs);

  const gold = goldLayers(sentences);
  const names = { language: 'languages', entity: 'named entities', codeClass: 'code classes' };
  for (const layer of LAYERS) {
    const labels = tagger.scheme.labels[layer].flatMap((label) => {
      if (layer === 'language') return label;
      return label.startsWith('B-') ? label.slice(2) : [];
    });
    if (labels.length === 0) continue;
    const count = gold.filter((each) => each[layer]).length;
    process.stderr.write(
      `Learnt ${names[layer]} (${labels.join(', ')}) from ${count} sentences.\n`,
    );
  }
}
