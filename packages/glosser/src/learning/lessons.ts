import type { Sentence } from '@glosskit/igt-format';
import type { Passage } from '../corpus/passage.js';
import { CorpusModel } from '../model.js';
import { perTask, type Task } from '../scorers.js';
import type { SavedRules, Spellings } from '../segmenting/spellings.js';
import { wordsOf } from '../storage/packed-counts.js';
import { countTaughtText } from '../texts.js';
import { adjust, adjustmentFor, type Adjustment } from './adjust.js';
import { Seal } from './seal.js';

/** What a lesson did, which is all that is needed to take it back. */
interface Receipt {
  sentence: Sentence;
  /** The key of each word of each passage, under the punctuation of the time. */
  keys: string[][];
  /** If it made the model learn its alternations again. */
  rules?: { before: SavedRules; after: SavedRules };
}

type Adjustments = Record<Task, Adjustment>;

/** Alternations are learnt again as the morphs grow, until they are too many to respell at once. */
const RULES_GROWTH = 1.25;
const FEWEST_NEW_MORPHS = 5;
const MOST_MORPHS_FOR_RULES = 600;

const receiptsOf = ({ store }: CorpusModel) => store.tally<string>('lessons');

const refreshed = ({ store, vocabulary }: CorpusModel): CorpusModel =>
  new CorpusModel(store, vocabulary);

function count(
  model: CorpusModel,
  passages: Passage[],
  { sentence, keys }: Receipt,
  adjustments: Adjustments,
  amount: 1 | -1,
) {
  passages.forEach((passage, i) => {
    model.count(passage, amount, keys[i]);
    model.corrections.add(passage, amount);
  });
  perTask((task) => adjust(model, task, adjustments[task], amount));
  countTaughtText(model.store, sentence, amount);
}

function relearnRules(spellings: Spellings): Receipt['rules'] {
  const { learntFrom, savedRules: before } = spellings;
  const due = RULES_GROWTH * learntFrom + FEWEST_NEW_MORPHS;
  if (due > MOST_MORPHS_FOR_RULES || spellings.morphCount < due) return undefined;
  const after = spellings.learnRules();
  spellings.useRules(after);
  return { before, after };
}

/** Changes the model's store, and returns the model that reads it now. */
export function teach(model: CorpusModel, sentence: Sentence): CorpusModel {
  const { punctuation, morphology } = model.segmenter;
  const passages = model.passagesOf(sentence);
  // Before it is counted, a sentence looks as new as those that the weights are for.
  const adjustments = perTask((task) => adjustmentFor(model, task, passages));
  punctuation.add(sentence, 1);
  const keys = passages.map(({ words }) => words.map((word) => morphology.keyOf(word)));
  const receipt: Receipt = { sentence, keys };
  count(model, passages, receipt, adjustments, 1);
  receipt.rules = relearnRules(morphology.spellings);
  const seal = new Seal(sentence.text);
  receiptsOf(model).add(seal.name, seal.close([JSON.stringify(receipt), adjustments]));
  return refreshed(model);
}

/** Takes back the lesson with this text, if there is one, in the same way. */
export function unteach(model: CorpusModel, text: string): CorpusModel {
  const seal = new Seal(text);
  const sealed = receiptsOf(model).commonest(seal.name);
  if (sealed === undefined) return model;
  const [json, bytes] = seal.open(sealed) as [string, Record<Task, Uint8Array>];
  const receipt = JSON.parse(json) as Receipt;
  const adjustments = perTask((task) => wordsOf(bytes[task].slice()));
  const { spellings } = model.segmenter.morphology;
  if (receipt.rules?.after === spellings.savedRules) spellings.useRules(receipt.rules.before);
  count(model, model.passagesOf(receipt.sentence), receipt, adjustments, -1);
  model.segmenter.punctuation.add(receipt.sentence, -1);
  receiptsOf(model).add(seal.name, sealed, -1);
  if (receiptsOf(model).changes.size > 0) return refreshed(model);
  return new CorpusModel(model.store.overlay(), model.vocabulary);
}
