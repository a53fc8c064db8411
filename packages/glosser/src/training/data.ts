import { GlosskitError } from '@glosskit/core';
import { approved, GAP, type Sentence } from '@glosskit/igt-format';
import { lowerCase } from '../corpus/spelling.js';
import { Tally } from '../engine/tally.js';
import type { CorpusModel } from '../model.js';
import { induceMorphs } from '../segmenting/induction.js';
import { Punctuation } from '../segmenting/punctuation.js';
import { Store } from '../storage/store.js';
import { essentials } from './essentials.js';
import type { Steps } from './steps.js';

/** Which sentences and values are learnt from. Starred examples never are. */
export interface DataOptions {
  /** Takes a model's marked guesses for a person's. */
  approve?: boolean;
  /** Learns from sentences that augmentation made up, too. */
  synthetic?: boolean;
}

export const isEligible = (sentence: Sentence, { synthetic }: DataOptions = {}): boolean =>
  !sentence.ungrammatical && (synthetic === true || !sentence.synthetic);

export const withApproval = (sentence: Sentence, { approve }: DataOptions): Sentence =>
  approve ? { ...sentence, words: sentence.words.map(approved) } : sentence;

export const isAnalysed = ({ words }: Sentence): boolean =>
  words.some(({ morphs }) => morphs.length > 0);

const hasGloss = ({ words }: Sentence): boolean =>
  words.some(({ morphs }) => morphs.some((morph) => morph.gloss !== undefined));

/** Gives morphs, in place, to the words that have a gloss but no segmentation. */
export function* segmentGlossedWords(
  sentences: readonly Sentence[],
  known?: CorpusModel,
): Steps<void> {
  const words = sentences.flatMap((sentence) => sentence.words);
  const waiting = words.filter(({ morphs, gloss }) => morphs.length === 0 && gloss !== undefined);
  if (waiting.length === 0) return;
  const senses = new Tally<string, string | undefined>();
  for (const { form, gloss } of words.flatMap(({ morphs }) => morphs))
    senses.add(lowerCase(form), gloss);
  const punctuation = known?.segmenter.punctuation ?? new Punctuation(Store.open());
  if (!known) for (const sentence of sentences) punctuation.add(sentence, 1);
  const induction = induceMorphs(
    waiting.map(({ form, gloss = '' }) => ({ core: punctuation.core(form), gloss })),
    (morph, gloss) => known?.lexicon.senseCount(morph, gloss) ?? senses.count(morph, gloss),
  );
  let step = induction.next();
  for (; !step.done; step = induction.next())
    yield { stage: 'Inducing morphs', done: step.value, total: 1 };
  for (const [i, word] of waiting.entries()) {
    word.morphs = step.value[i].map((morph) =>
      morph.gloss === GAP ? { ...morph, gloss: undefined } : morph,
    );
    word.gloss = undefined;
  }
}

function nothingToLearn(given: readonly Sentence[], eligible: readonly Sentence[]): GlosskitError {
  const problem = { code: 'nothing-to-learn', line: given.at(0)?.line };
  if (eligible.length === 0 && given.some(({ synthetic }) => synthetic)) {
    const message = 'Every sentence was made up by augmentation.';
    const remedy = 'Add attested sentences, or ask for synthetic ones to be used.';
    return new GlosskitError({ ...problem, message, remedy, option: 'synthetic' });
  }
  return new GlosskitError({
    ...problem,
    message:
      given.length === 0
        ? 'There are no sentences.'
        : 'No sentence has aligned glosses that a person made or approved.',
    remedy: 'Train on glossed text or a dictionary; "glosskit inspect" shows what was read.',
  });
}

/** Copies of the sentences that teach something. There may be none only beside a dictionary. */
export function* trainingSentences(
  sentences: readonly Sentence[],
  options: DataOptions,
  hasDictionary: boolean,
): Steps<Sentence[]> {
  const eligible = sentences.filter((sentence) => isEligible(sentence, options));
  const copies = eligible.map((sentence) => essentials(withApproval(sentence, options)));
  yield* segmentGlossedWords(copies);
  if (!hasDictionary && !copies.some(hasGloss)) throw nothingToLearn(sentences, eligible);
  return copies.filter(isAnalysed);
}
