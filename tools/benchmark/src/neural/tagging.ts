import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { evaluate, loadTagger, readLabelledCorpus, withoutLabels } from '@glosskit/codeswitch';
import { tagByScores, type LayerScores, type Tagger } from '@glosskit/codeswitch';
import { combineTaggers, openTagger } from '@glosskit/token-classifier';
import { printTable } from '../table.js';
import type { SplitFlags } from './glossing.js';
import { printTraining } from './training.js';

/** Scores each sentence once, however many ensembles the tagger is in. */
function remembering(tagger: Tagger): Tagger {
  const known = new Map<object, LayerScores>();
  const remembered: Tagger = {
    scheme: tagger.scheme,
    async score(sentences) {
      const fresh = sentences.filter((sentence) => !known.has(sentence));
      (await tagger.score(fresh)).forEach((scores, i) => known.set(fresh[i], scores));
      return sentences.flatMap((sentence) => known.get(sentence) ?? []);
    },
    tag: (sentences) => tagByScores(remembered, sentences),
  };
  return remembered;
}

export async function scoreTaggers(
  folder: string,
  models: string[],
  flags: SplitFlags & { crf?: string },
): Promise<void> {
  const splits = flags.splits.map((split) => {
    const source = readFileSync(join(folder, `gua_spa_${split}_gold.txt`), 'utf8');
    const gold = readLabelledCorpus(source).sentences;
    return { gold, plain: gold.map(withoutLabels) };
  });
  const rows: string[][] = [];
  async function addRow(name: string, tagger: Tagger): Promise<void> {
    const row = [name];
    for (const { gold, plain } of splits) {
      const { languageId, namedEntities, codeClass } = evaluate(await tagger.tag(plain), gold);
      row.push(...[languageId, namedEntities, codeClass].map(({ f1 }) => f1.toFixed(3)));
    }
    rows.push(row);
  }

  const crf = flags.crf && remembering(loadTagger(readFileSync(flags.crf)));
  if (crf) await addRow('The default tagger', crf);
  for (const model of models) {
    const transformer = await openTagger(model, flags);
    const tagger = remembering(transformer);
    await addRow(basename(model), tagger);
    if (crf) await addRow(`${basename(model)} + the default`, combineTaggers([crf, tagger]));
    await transformer.dispose();
  }
  const columns = flags.splits.flatMap((split) =>
    ['Language', 'Entities', 'Code class'].map((task) => `${task}, ${split}`),
  );
  printTable('F1 on GUA-SPA', ['Model', ...columns], rows);
  await printTraining(models);
}
