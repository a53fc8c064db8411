import type { Passage } from '../corpus/passage.js';
import type { Gloss } from '../corpus/vocabulary.js';
import { FeatureRecorder, type LearntWeights } from '../engine/features.js';
import { fitWeights } from '../engine/fit.js';
import { blocksOf, visitHeldOut } from '../engine/held-out.js';
import type { Pacer } from '../engine/pacer.js';
import type { Knowledge } from './candidates.js';
import { describeGlossLattice, type Options } from './gloss-lattice.js';
import { Recurrence } from './recurrence.js';
import { T } from '../tune.js';

function agreeing(options: Options, gloss: Gloss | undefined): boolean[] {
  const wanted = options.some((option) => option?.text === gloss?.text) ? gloss?.text : undefined;
  const flags = options.map((option) => option?.text === wanted);
  return gloss && flags.includes(true) ? flags : options.map(() => true);
}

export async function trainGlossing(
  knowledge: Knowledge,
  passages: readonly Passage[],
  seed: number,
  pacer: Pacer,
): Promise<LearntWeights> {
  const recorder = new FeatureRecorder();
  const blocks = blocksOf(passages, Math.min(T('block', 1), Math.ceil(passages.length / 30)));
  if (passages.length < T('small', 0)) {
    blocks.push(...blocksOf(passages, Math.ceil(passages.length / T('folds', 3))));
  }
  await visitHeldOut(knowledge.lexicon, blocks, 'Preparing glosses', pacer, (block) => {
    const recurrence = new Recurrence(block, knowledge.lexicon);
    for (const passage of block) {
      const options = describeGlossLattice(knowledge, recurrence, passage, recorder);
      recorder.finish(options.flatMap((list, at) => agreeing(list, passage.tokens[at].gloss)));
    }
  });
  const settings = {
    seed,
    epochs: T('epochs', 8),
    rate: T('rate', 0.1),
    dropout: T('drop', 0.2),
    damping: T('damp', 0.3),
    l2: T('l2', 0),
    averagedEpochs: T('avg', 4),
  };
  return fitWeights(recorder, settings, 'Learning glosses', pacer);
}
