import { UNKNOWN_GLOSS } from '@glosskit/igt-format';
import type { Analysis, Morph, ScoredGloss, Word } from '@glosskit/igt-format';
import type { Form } from '../corpus/form.js';
import type { Gloss } from '../corpus/gloss.js';
import type { CorpusModel } from '../model.js';
import { joinedFor } from '../segmenting/boundaries.js';
import { glossesOfMorph, isWorthListing, rankAnalyses } from './hypotheses.js';
import type { Hypothesis, RankedAnalysis } from './hypotheses.js';

export interface FillSettings {
  minConfidence: number;
  alternatives: number;
  /** For a longer list: analyses that differ only in their segmentation are kept apart. */
  isWider?: boolean;
}

/** Four decimals, which also hides the last-bit differences between JavaScript engines. */
const rounded = (probability: number): number => Math.min(1, Math.round(probability * 1e4) / 1e4);

function spelt(model: CorpusModel, morph: Morph, form: Form, { text }: Gloss): string {
  return text === form.text ? morph.form : model.spell(text);
}

function guessed(model: CorpusModel, morph: Morph, form: Form, gloss: Gloss): Morph {
  // Several times faster than a spread followed by more properties.
  if (gloss.text === '' && !model.lexicon.entry(form)) return morph;
  const filled: Morph = Object.assign({}, morph);
  filled.gloss = spelt(model, morph, form, gloss);
  filled.origin = 'model';
  return filled;
}

function analysisOf(model: CorpusModel, ranked: RankedAnalysis): Analysis {
  const { forms } = ranked.hypothesis;
  const morphs = ranked.hypothesis.morphs.map((morph, i) =>
    morph.gloss === undefined ? guessed(model, morph, forms[i], ranked.glosses[i]) : morph,
  );
  return { morphs, confidence: rounded(ranked.confidence) };
}

function fillMorph(
  model: CorpusModel,
  hypotheses: readonly Hypothesis[],
  best: RankedAnalysis,
  index: number,
  { minConfidence, alternatives }: FillSettings,
): Morph {
  const morph = best.hypothesis.morphs[index];
  const form = best.hypothesis.forms[index];
  const chosen = best.glosses[index];
  if (chosen.text === '' && !model.lexicon.entry(form)) return morph;
  const scored = glossesOfMorph(hypotheses, best.hypothesis, index);
  const own = scored.find(({ gloss }) => gloss.id === chosen.id)?.confidence ?? 0;
  const confidence = rounded(Math.max(own, best.confidence));
  const filled: Morph =
    confidence < minConfidence
      ? Object.assign({}, morph, { gloss: UNKNOWN_GLOSS, origin: 'model' as const })
      : guessed(model, morph, form, chosen);
  filled.confidence = confidence;
  if (alternatives === 0) return filled;

  const listed: ScoredGloss[] = [{ gloss: spelt(model, morph, form, chosen), confidence }];
  for (const other of scored) {
    if (listed.length >= alternatives) break;
    if (other.gloss.id === chosen.id) continue;
    listed.push({
      gloss: spelt(model, morph, form, other.gloss),
      confidence: rounded(Math.min(other.confidence, confidence, 1 - confidence)),
    });
  }
  filled.alternatives = listed;
  return filled;
}

/** Writes the best analysis into the word's gaps. */
export function fillWord(
  model: CorpusModel,
  word: Word,
  hypotheses: readonly Hypothesis[],
  settings: FillSettings,
): Word {
  const { morphology, punctuation } = model.segmenter;
  const isOpen = word.morphs.length === 0 && word.gloss === undefined;
  const ranked = rankAnalyses(hypotheses, settings.isWider)
    .filter(isWorthListing)
    .slice(0, Math.max(1, settings.alternatives))
    .map((one) => {
      const { hypothesis, glosses } = one;
      if (!isOpen || hypothesis.isTaught) return one;
      const morphs = joinedFor(morphology, punctuation.keyOf(word.form), hypothesis, glosses);
      return morphs === hypothesis.morphs ? one : { ...one, hypothesis: { ...hypothesis, morphs } };
    });
  const best = ranked[0];
  const morphs = best.hypothesis.morphs.map((morph, i) =>
    morph.gloss === undefined ? fillMorph(model, hypotheses, best, i, settings) : morph,
  );

  const filled: Word = Object.assign({}, word);
  filled.morphs = morphs;
  filled.confidence = rounded(best.confidence);
  if (word.gloss !== undefined) delete filled.gloss;
  if (word.morphs.length === 0) filled.origin = 'model';
  if (settings.alternatives > 0) {
    filled.alternatives = ranked.map((one) => analysisOf(model, one));
  }
  return filled;
}
