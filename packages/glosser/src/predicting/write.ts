import type { GlossOptions, Sentence } from '@glosskit/igt-format';
import type { ExampleIndex } from '../examples.js';
import { LineFiller } from '../lines/fill-lines.js';
import type { CorpusModel } from '../model.js';
import { fillWord } from './fill-word.js';
import { withMoreAlternatives } from './more-alternatives.js';
import { USUAL_PATHS, type Analysed } from './predict.js';

/** Below this probability a gloss is written as `???`. docs/results.md shows how it was chosen. */
export const DEFAULT_MIN_CONFIDENCE = 0.2;

export type Writer = (analysed: Analysed) => Sentence;

/** Puts each word's best analysis into its gaps, with its confidence and alternatives. */
export function writerOf(model: CorpusModel, options: GlossOptions, index?: ExampleIndex): Writer {
  const { minConfidence = DEFAULT_MIN_CONFIDENCE, alternatives = USUAL_PATHS } = options;
  const { languages } = model.memory;
  const lines = new LineFiller(model.lines, model.dictionary);
  return ({ sentence, words: hypotheses, wider }) => {
    const usual = {
      minConfidence,
      alternatives: Math.min(alternatives, wider ? USUAL_PATHS : Infinity),
    };
    const words = sentence.words.map((word, i) => {
      if (hypotheses[i].length === 0) return word;
      const filled = fillWord(model, word, hypotheses[i], usual);
      if (!wider) return filled;
      const more = fillWord(model, word, wider[i], {
        minConfidence,
        alternatives: 2 * alternatives,
        isWider: true,
      });
      return withMoreAlternatives(filled, more, alternatives);
    });
    const isOpen = sentence.unalignedGloss === undefined;
    const written = { ...sentence, words: isOpen ? words.map((word) => lines.fill(word)) : words };
    if (languages && isOpen) {
      const { text, gloss, translation } = sentence.languages ?? {};
      const own = Object.entries({ text, gloss, translation }).filter(([, code]) => code);
      written.languages = { ...languages, ...Object.fromEntries(own) };
    }
    index?.illustrate(written, options.examples ?? 0);
    return written;
  };
}
