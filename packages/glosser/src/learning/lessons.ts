import type { Sentence } from '@glosskit/igt-format';
import type { Passage } from '../corpus/passage.js';
import { CorpusModel } from '../model.js';
import { countTaughtText } from '../texts.js';
import { Seal } from './seal.js';

/** All that is needed to take a lesson back. */
interface Receipt {
  sentence: Sentence;
  /** The key of each word of each passage, under the punctuation of the time. */
  keys: string[][];
}

const receiptsOf = ({ store }: CorpusModel) => store.tally<string>('lessons');

const refreshed = ({ store, vocabulary }: CorpusModel): CorpusModel =>
  new CorpusModel(store, vocabulary);

function count(
  model: CorpusModel,
  passages: Passage[],
  { sentence, keys }: Receipt,
  amount: 1 | -1,
) {
  passages.forEach((passage, i) => {
    model.count(passage, amount, keys[i]);
    model.corrections.add(passage, amount);
  });
  countTaughtText(model.store, sentence, amount);
}

/** Changes the model's store, and returns the model that reads it now. */
export function teach(model: CorpusModel, sentence: Sentence): CorpusModel {
  const { punctuation, morphology } = model.segmenter;
  const passages = model.passagesOf(sentence);
  punctuation.add(sentence, 1);
  const keys = passages.map(({ words }) => words.map((word) => morphology.keyOf(word)));
  const receipt: Receipt = { sentence, keys };
  count(model, passages, receipt, 1);
  const seal = new Seal(sentence.text);
  receiptsOf(model).add(seal.name, seal.close(receipt));
  return refreshed(model);
}

/** Takes back the lesson with this text, if there is one, in the same way. */
export function unteach(model: CorpusModel, text: string): CorpusModel {
  const seal = new Seal(text);
  const sealed = receiptsOf(model).commonest(seal.name);
  if (sealed === undefined) return model;
  const receipt = seal.open(sealed) as Receipt;
  count(model, model.passagesOf(receipt.sentence), receipt, -1);
  model.segmenter.punctuation.add(receipt.sentence, -1);
  receiptsOf(model).add(seal.name, sealed, -1);
  return refreshed(model);
}
