import type { LexicalEntry, Sentence } from '@glosskit/igt-format';
import type { Passage } from '../corpus/passage.js';
import { Vocabulary } from '../corpus/vocabulary.js';
import type { WordLists } from '../languages/english-words.js';
import { chooseLanguage, keepLanguage } from '../languages/index.js';
import { CorpusModel } from '../model.js';
import { Store } from '../storage/store.js';
import { eachOf, type Steps } from './steps.js';
import { WordTypes } from './word-types.js';

/** A corpus beside its frozen counts. */
export interface CountedCorpus {
  model: CorpusModel;
  passages: Passage[];
}

export function* countCorpus(
  sentences: readonly Sentence[],
  dictionary: readonly LexicalEntry[],
  englishWords: WordLists = [],
): Steps<CountedCorpus> {
  const language = chooseLanguage(sentences, dictionary, englishWords);
  const draft = new CorpusModel(Store.open(), new Vocabulary(language, Infinity));
  keepLanguage(draft.store, language, englishWords);
  for (const entry of dictionary) draft.dictionary.add(entry);
  for (const sentence of sentences) draft.segmenter.punctuation.add(sentence, 1);
  const passages: Passage[] = [];
  const types = new WordTypes();
  yield* eachOf('Reading words', sentences, (sentence) => {
    for (const passage of draft.passagesOf(sentence)) {
      types.add(passage);
      passages.push(passage);
    }
  });
  yield* eachOf('Counting words', types.all, ({ passage, word, times }) =>
    draft.countWord(passage, word, times),
  );
  yield* eachOf('Counting contexts', passages, (passage) => draft.countSurroundings(passage, 1));
  draft.segmenter.morphology.finishCounting(draft.lines.isLinked);
  return { model: new CorpusModel(draft.store.freeze(), draft.vocabulary), passages };
}
