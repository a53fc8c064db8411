import { formatGloss, formatSegmentation, isGuessed, isPunctuation } from '@glosskit/igt-format';
import type { Glosser, Sentence } from '@glosskit/igt-format';
import { Vocabulary } from './corpus/vocabulary.js';
import { getOrCreate } from './engine/tally.js';

export interface ReviewItem {
  /** The word, without the punctuation around it. */
  form: string;
  /** The guess at its most doubtful occurrence. */
  segmentation: string;
  gloss: string;
  /** How many of its occurrences are expected to be wrong: their number times their mean doubt. */
  expectedErrors: number;
  /** Indices into the sentences and their words, the most doubtful first. */
  occurrences: { sentence: number; word: number; confidence: number }[];
}

/** The guessed word types whose correction would help most, from a glosser's output. */
export function reviewQueue(sentences: readonly Sentence[]): ReviewItem[] {
  const { bareForm } = new Vocabulary();
  const types = new Map<string, ReviewItem['occurrences']>();
  sentences.forEach(({ words }, sentence) =>
    words.forEach((guess, word) => {
      const { form, confidence } = guess;
      if (confidence === undefined || confidence === 1 || !isGuessed(guess) || isPunctuation(form))
        return;
      getOrCreate(types, bareForm(form).key, () => []).push({ sentence, word, confidence });
    }),
  );
  return [...types.values()]
    .map((occurrences) => {
      const [first] = occurrences.sort((a, b) => a.confidence - b.confidence);
      const word = sentences[first.sentence].words[first.word];
      return {
        form: bareForm(word.form).text,
        segmentation: formatSegmentation(word.morphs),
        gloss: formatGloss(word),
        expectedErrors: occurrences.reduce((sum, { confidence }) => sum + 1 - confidence, 0),
        occurrences,
      };
    })
    .sort((a, b) => b.expectedErrors - a.expectedErrors);
}

export interface NewMorph {
  form: string;
  count: number;
  /** Its gloss in the text, or the surest guess at one. */
  gloss?: string;
  /** The line of the first sentence that has it. */
  line?: number;
}

/** The morphs of the sentences that the glosser did not meet in training, commonest first. */
export function newMorphs(
  sentences: readonly Sentence[],
  glosser: Pick<Glosser, 'knowsMorph'>,
): NewMorph[] {
  const { formOf } = new Vocabulary();
  const found = new Map<string, NewMorph & { confidence: number }>();
  for (const { words, line } of sentences) {
    for (const { form, gloss, alternatives, confidence = 1 } of words.flatMap(
      ({ morphs }) => morphs,
    )) {
      if (form === '' || isPunctuation(form) || glosser.knowsMorph(form)) continue;
      const morph = getOrCreate(found, formOf(form).key, () => ({
        form,
        count: 0,
        line,
        confidence: -1,
      }));
      morph.count++;
      if (confidence > morph.confidence) {
        Object.assign(morph, { gloss: alternatives?.[0]?.gloss ?? gloss, confidence });
      }
    }
  }
  return [...found.values()]
    .map(({ confidence, ...morph }) => morph)
    .sort((a, b) => b.count - a.count);
}
