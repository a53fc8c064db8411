import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { postCorrect } from '@glosskit/dict-postcorrect';
import { readDictionary } from '@glosskit/dict-postcorrect/node';
import { covered, type Glosser, type Sentence } from '@glosskit/igt-format';
import { glossAccuracy } from '@glosskit/metrics';
import { ensembleGlossers, openGlosser } from '@glosskit/token-classifier';
import { trainGlosser } from '../glossing/train.js';
import { readSentences, taskPath, type Language } from '../shared-task.js';
import { percent, printTable } from '../table.js';
import type { DeviceFlags } from './peer.js';
import { printTraining } from './training.js';

export interface SplitFlags extends DeviceFlags {
  splits: ('dev' | 'test')[];
}

export function scoreCells(predicted: readonly Sentence[], gold: readonly Sentence[]): string[] {
  const { wordAccuracy, morphemeAccuracy } = glossAccuracy(predicted, gold);
  return [percent(wordAccuracy), percent(morphemeAccuracy)];
}

export async function scoreGlossers(
  repository: string,
  language: Language,
  models: string[],
  flags: SplitFlags & { dictionary?: string },
): Promise<void> {
  const read = (split: 'train' | 'dev' | 'test'): Sentence[] =>
    readSentences(taskPath(repository, language, `${split}-track2-uncovered`));
  const golds = flags.splits.map(read);
  const dictionary =
    flags.dictionary && (await readDictionary(readFileSync(flags.dictionary, 'utf8')));
  const rows: string[][] = [];
  async function addRows(name: string, glosser: Glosser): Promise<void> {
    const plain = [name];
    const corrected = [`${name}, with the dictionary`];
    for (const gold of golds) {
      const unglossed = gold.map((sentence) => covered(sentence));
      const predicted = await glosser.gloss(unglossed, { minConfidence: 0 });
      plain.push(...scoreCells(predicted, gold));
      if (!dictionary) continue;
      corrected.push(...scoreCells(postCorrect(predicted, dictionary, glosser).sentences, gold));
    }
    rows.push(plain, ...(dictionary ? [corrected] : []));
  }

  const crf = await trainGlosser(read('train'));
  await addRows('The default glosser', crf);
  for (const model of models) {
    const transformer = await openGlosser(model, flags);
    await addRows(basename(model), transformer);
    if (model === models[0]) {
      await addRows(`${basename(model)} + the default`, ensembleGlossers([crf, transformer]));
    }
    await transformer.dispose();
  }
  const columns = flags.splits.flatMap((split) => [`Words, ${split}`, `Morphemes, ${split}`]);
  printTable(`Accuracy on ${language}, segmented`, ['Model', ...columns], rows);
  await printTraining(models);
}
