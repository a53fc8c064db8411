import { UNKNOWN_GLOSS } from '@glosskit/igt-format';
import type { Analysis, Morph, Word } from '@glosskit/igt-format';
import { formOf } from '../corpus/vocabulary.js';
import type { CorpusModel } from '../model.js';
import {
  glossesOfMorph,
  rankAnalyses,
  type Hypothesis,
  type RankedAnalysis,
} from './hypotheses.js';

export interface FillSettings {
  minConfidence: number;
  alternatives: number;
  examples: number;
}

/** Four decimals, which also hides the last-bit differences between JavaScript engines. */
const rounded = (probability: number): number => Math.min(1, Math.round(probability * 1e4) / 1e4);

function spelt(model: CorpusModel, morph: Morph, gloss: string): string {
  return gloss === formOf(morph.form).text ? morph.form : model.spell(gloss);
}

function guessed(model: CorpusModel, morph: Morph, gloss: string): Morph {
  // Several times faster than a spread followed by more properties.
  const filled: Morph = Object.assign({}, morph);
  filled.gloss = spelt(model, morph, gloss);
  filled.origin = 'model';
  const annotation = model.memory.annotationOf(filled);
  if (annotation?.partOfSpeech) filled.partOfSpeech ??= annotation.partOfSpeech;
  if (annotation?.lexeme) filled.lexeme ??= annotation.lexeme;
  return filled;
}

function analysisOf(model: CorpusModel, ranked: RankedAnalysis, examples: number): Analysis {
  const morphs = ranked.morphs.map((morph, i) =>
    morph.gloss === undefined ? guessed(model, morph, ranked.glosses[i]) : morph,
  );
  const analysis: Analysis = { morphs, confidence: rounded(ranked.confidence) };
  if (examples > 0) analysis.examples = model.memory.examplesOf(morphs, examples);
  return analysis;
}

/** Writes the best analysis into the word's gaps. */
export function fillWord(
  model: CorpusModel,
  word: Word,
  hypotheses: readonly Hypothesis[],
  { minConfidence, alternatives, examples }: FillSettings,
): Word {
  const ranked = rankAnalyses(hypotheses);
  const [best] = ranked;
  const morphs = best.morphs.map((morph, i): Morph => {
    if (morph.gloss !== undefined) return morph;
    const scored = glossesOfMorph(hypotheses, best.morphs, i);
    const own = scored.find(({ gloss }) => gloss === best.glosses[i])?.confidence ?? 0;
    const confidence = rounded(Math.max(own, best.confidence));
    const filled: Morph =
      confidence < minConfidence
        ? { ...morph, gloss: UNKNOWN_GLOSS, origin: 'model' }
        : guessed(model, morph, best.glosses[i]);
    filled.confidence = confidence;
    if (alternatives > 0) {
      const others = scored.filter(({ gloss }) => gloss !== best.glosses[i]);
      filled.alternatives = [{ gloss: best.glosses[i], confidence }, ...others]
        .slice(0, alternatives)
        .map((option) => ({
          gloss: spelt(model, morph, option.gloss),
          confidence: rounded(
            Math.min(
              option.confidence,
              confidence,
              option.gloss === best.glosses[i] ? 1 : 1 - confidence,
            ),
          ),
        }));
    }
    return filled;
  });

  const filled: Word = Object.assign({}, word);
  filled.morphs = morphs;
  filled.confidence = rounded(best.confidence);
  if (word.gloss !== undefined) delete filled.gloss;
  if (word.morphs.length === 0) filled.origin = 'model';
  const meaning = word.meaning ?? model.memory.meaningOf(morphs);
  if (meaning !== undefined) filled.meaning = meaning;
  if (alternatives > 0) {
    filled.alternatives = ranked
      .slice(0, alternatives)
      .map((one) => analysisOf(model, one, examples));
  }
  return filled;
}
