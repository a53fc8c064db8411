// Analyses as callers see them: plain data that shares nothing with the model.
import type { AnalysedSentence, Hypothesis as PlainHypothesis } from '@glosskit/igt-format';
import type { Vocabulary } from '../corpus/vocabulary.js';
import { copyOf } from '@glosskit/igt-format/glossing';
import type { Hypothesis } from './hypotheses.js';
import type { Analysed } from './predict.js';

export function toPlain({ sentence, words, wider }: Analysed): AnalysedSentence {
  const plain = ({ morphs, probability, glosses, paths }: Hypothesis): PlainHypothesis => ({
    morphs,
    probability,
    glosses: glosses.map((list) => list.map((one) => ({ ...one, gloss: one.gloss.text }))),
    paths: paths.map((path) => ({ ...path, glosses: path.glosses.map(({ text }) => text) })),
  });
  const plainWords = (lists: Hypothesis[][]) => lists.map((list) => list.map(plain));
  return { sentence, words: plainWords(words), ...(wider && { wider: plainWords(wider) }) };
}

export function fromPlain(analysed: AnalysedSentence, { formOf, glossOf }: Vocabulary): Analysed {
  const rich = ({ morphs, probability, glosses, paths }: PlainHypothesis): Hypothesis => ({
    morphs: copyOf(morphs),
    probability,
    forms: morphs.map(({ form }) => formOf(form)),
    glosses: glosses.map((list) => list.map((one) => ({ ...one, gloss: glossOf(one.gloss) }))),
    paths: paths.map((path) => ({ ...path, glosses: path.glosses.map((text) => glossOf(text)) })),
  });
  return {
    sentence: copyOf(analysed.sentence),
    words: analysed.words.map((list) => list.map(rich)),
    wider: analysed.wider?.map((list) => list.map(rich)),
  };
}
