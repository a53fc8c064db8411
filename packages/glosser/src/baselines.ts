import { Pacer } from '@glosskit/core';
import { formatGloss, GAP, withoutGuesses } from '@glosskit/igt-format';
import type { Glosser, Morph, Sentence, Word } from '@glosskit/igt-format';
import { Vocabulary } from './corpus/vocabulary.js';
import { copyOf } from '@glosskit/igt-format/glossing';
import { Tally } from './engine/tally.js';
import { isEligible } from './training/data.js';

export interface BaselineOptions {
  /** Prefer the analysis that a raw word had between the same neighbours, as FLEx's guesser does. */
  neighbours?: boolean;
}

/** Look-up keys for a word, from the most specific context to none. */
function keysOf(
  { bareForm }: Vocabulary,
  words: readonly Word[],
  index: number,
  neighbours: boolean,
): string[] {
  const [before, word, after] = [index - 1, index, index + 1].map((at) =>
    at < 0 || at >= words.length ? '' : bareForm(words[at].form).key,
  );
  return neighbours
    ? [`${before}\t${word}\t${after}`, `${before}<\t${word}`, `${word}\t>${after}`, word]
    : [word];
}

/**
 * The baseline: a morph gets its most frequent gloss, and a raw word its most frequent analysis.
 * What was never seen is copied.
 */
export function mostFrequentGlosser(
  corpus: readonly Sentence[],
  { neighbours = false }: BaselineOptions = {},
): Glosser {
  const vocabulary = new Vocabulary();
  const { bareForm, formOf } = vocabulary;
  const glosses = new Tally<string, string>();
  const analyses = new Tally<string, string>();
  for (const { words } of corpus.filter((one) => isEligible(one)).map(withoutGuesses)) {
    words.forEach((word, index) => {
      if (formatGloss(word) === GAP) return;
      const morphs = word.morphs.map(({ form, boundary, gloss, infix }) => ({
        form,
        boundary,
        gloss,
        infix,
      }));
      const analysis = JSON.stringify({ morphs, gloss: word.gloss });
      for (const key of keysOf(vocabulary, words, index, neighbours)) analyses.add(key, analysis);
      for (const { form, gloss } of morphs)
        if (gloss !== undefined) glosses.add(formOf(form).key, gloss);
    });
  }

  const glossMorph = (morph: Morph): Morph => ({
    ...morph,
    ...(morph.gloss === undefined && {
      gloss: glosses.commonest(formOf(morph.form).key) ?? morph.form,
      origin: 'model',
    }),
  });
  const glossWord = (word: Word, index: number, words: readonly Word[]): Word => {
    if (word.gloss !== undefined) return word;
    if (word.morphs.length > 0) return { ...word, morphs: word.morphs.map(glossMorph) };
    const known = keysOf(vocabulary, words, index, neighbours)
      .map((key) => analyses.commonest(key))
      .find(Boolean);
    const form = bareForm(word.form).text;
    const { morphs, gloss } = known
      ? (JSON.parse(known) as Word)
      : { morphs: [{ form, boundary: '', gloss: form } as const], gloss: undefined };
    return {
      ...word,
      origin: 'model',
      gloss,
      morphs: morphs.map((morph) => ({ ...morph, origin: 'model' })),
    };
  };
  return {
    async gloss(sentences, options) {
      const copies = sentences.map(copyOf);
      await new Pacer(options).forEach('Glossing', copies, (sentence) => {
        if (sentence.unalignedGloss === undefined) sentence.words = sentence.words.map(glossWord);
      });
      return copies;
    },
    knowsMorph: (form) => glosses.commonest(formOf(form).key) !== undefined,
  };
}
