import { formatGloss, formatSegmentation, wordWithoutGuesses } from '@glosskit/igt-format';
import type { Example, Morph, Sentence, Word } from '@glosskit/igt-format';
import type { Vocabulary } from './corpus/vocabulary.js';
import { getOrCreate } from './engine/tally.js';
import { analysisId, isFullyGlossed, senseId } from './memory.js';

interface Occurrence {
  sentence: Sentence;
  word: Word;
}

/** Finds the sentences of a corpus in which people gave an analysis. */
export class ExampleIndex {
  /** By the id of a whole analysis, and of each morph with its gloss. */
  private readonly occurrences = new Map<number, Occurrence[]>();

  constructor(
    corpus: readonly Sentence[],
    private readonly vocabulary: Vocabulary,
  ) {
    for (const sentence of corpus) {
      if (sentence.synthetic || sentence.ungrammatical) continue;
      for (const word of sentence.words.map(wordWithoutGuesses).filter(isFullyGlossed)) {
        const senses = word.morphs.map((morph) => senseId(morph, vocabulary));
        for (const id of [analysisId(word.morphs, vocabulary), ...senses])
          getOrCreate(this.occurrences, id, () => []).push({ sentence, word });
      }
    }
  }

  /** Gives examples, in place, to the alternatives that have none. */
  illustrate({ words }: Sentence, count: number): void {
    for (const analysis of words.flatMap(({ alternatives = [] }) => alternatives))
      analysis.examples ??= this.examplesOf(analysis.morphs, count);
  }

  /** Sentences with the same analysis; failing those, one for each morph, the rarest first. */
  private examplesOf(morphs: readonly Morph[], count: number): Example[] {
    const whole = this.occurrences.get(analysisId(morphs, this.vocabulary)) ?? [];
    const found =
      whole.length > 0
        ? whole.slice(-2 * count).reverse()
        : morphs
            .map((morph) => this.occurrences.get(senseId(morph, this.vocabulary)) ?? [])
            .sort((a, b) => a.length - b.length)
            .flatMap((list) => list.slice(-1));
    const bySentence = new Map(found.map(({ sentence, word }) => [sentence, word]));
    return [...bySentence].slice(0, count).map(([{ text, translation }, word]) => ({
      text,
      translation,
      form: word.form,
      segmentation: formatSegmentation(word.morphs),
      gloss: formatGloss(word),
    }));
  }
}
