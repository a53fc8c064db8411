import { Pacer } from '@glosskit/core';
import { covered, type Morph, type Sentence } from '@glosskit/igt-format';
import { copyOf } from '@glosskit/igt-format/glossing';
import { FeatureScorer } from './engine/scorer.js';
import { GLOSSING } from './features/glossing.js';
import { glossesOfMorphs } from './predicting/predict.js';
import type { TrainOptions } from './train.js';
import { DEFAULT_SEED } from './training/build.js';
import { countCorpus } from './training/count.js';
import { isEligible } from './training/data.js';
import { essentials } from './training/essentials.js';
import { blocksOf, glossingJobs } from './training/jobs.js';
import { runPaced, type Steps } from './training/steps.js';
import { describeAll, fitTask } from './training/weights.js';
import { passageOf } from './corpus/passage.js';

const ALTERNATIVES = 6;

function* review(sentences: Sentence[], options: TrainOptions): Steps<Sentence[]> {
  const eligible = sentences.filter((sentence) => isEligible(sentence, options));
  const copies = eligible.map(essentials);
  const originals = new Map<Morph, Morph>();
  copies.forEach(({ words }, s) =>
    words.forEach(({ morphs }, w) =>
      morphs.forEach((morph, m) => originals.set(morph, eligible[s].words[w].morphs[m])),
    ),
  );
  const corpus = yield* countCorpus(copies, options.dictionary ?? [], options.englishWords);
  const { model } = corpus;
  const blocks = blocksOf(corpus);
  const without = model.holdingOut();
  for (const half of [0, 1]) {
    const isOwn = (index: number): boolean => index % 2 === half;
    const seed = options.seed ?? DEFAULT_SEED;
    const jobs = glossingJobs(corpus, seed, (index) => !isOwn(index));
    const weights = yield* fitTask(model, 'glossing', yield* describeAll(model, jobs), seed);
    const scorer = new FeatureScorer(GLOSSING, weights, model.hyperparameters.sharpness);
    for (const [done, block] of blocks.entries()) {
      if (!isOwn(done)) continue;
      yield { stage: 'Checking', done, total: blocks.length };
      const bare = block.map(({ source, translation }) =>
        passageOf(covered(source), model.vocabulary, translation),
      );
      glossesOfMorphs(without(block), scorer, bare, ALTERNATIVES).forEach((lists, i) =>
        block[i].tokens.forEach(({ morph }, at) => {
          const original = morph && originals.get(morph);
          if (!original) return;
          original.alternatives = lists[at]
            .slice(0, ALTERNATIVES)
            .map(({ gloss, confidence }) => ({ gloss: model.spell(gloss.text), confidence }));
        }),
      );
    }
  }
  return sentences;
}

/**
 * Returns copies of the sentences in which each morph has `alternatives`: its likeliest glosses
 * according to a model that has seen the rest of the corpus, but not that sentence. The counts lack
 * the sentence and a few beside it, and the weights come from the other half of the corpus. It takes
 * about as long as training.
 */
export async function secondOpinion(
  sentences: readonly Sentence[],
  options: TrainOptions = {},
): Promise<Sentence[]> {
  return runPaced(review(sentences.map(copyOf), options), new Pacer(options));
}
