import { formatGloss, formatSegmentation, parseWord, UNKNOWN_GLOSS } from '@glosskit/igt-format';
import type { Morph, Word } from '@glosskit/igt-format';

const shownGloss = (morph: Morph): string => formatGloss({ morphs: [morph] });

/** An untouched morph keeps what one line of text cannot show, such as its lexicon entry. */
function withDetails(typed: Morph, earlier: readonly Morph[]): Morph {
  const same = earlier.find(
    (morph) => morph.form === typed.form && shownGloss(morph) === shownGloss(typed),
  );
  if (!same) return typed;
  const kept = { ...same, ...typed, gloss: same.gloss };
  if (same.origin === 'model' && same.gloss === UNKNOWN_GLOSS) delete kept.gloss;
  return kept;
}

/**
 * The morphs that a person typed for a word, or why they cannot be used. A gloss that is blank, or
 * left over from the old segmentation, is left for the model to fill.
 */
export function retype(
  word: Word,
  typedSegmentation: string,
  typedGloss: string,
): { morphs: Morph[] } | { error: string } {
  const [segmentation, gloss] = [typedSegmentation.trim(), typedGloss.trim()];
  const isResegmented = segmentation !== formatSegmentation(word.morphs);
  if (/\s/.test(segmentation)) return { error: 'A segmentation has no spaces.' };
  const typed = parseWord(word.form, segmentation, gloss);
  if (typed.morphs.length === 0) return { error: 'Type the morphs, joined by hyphens.' };
  const isLeftOver = isResegmented && gloss === formatGloss(word);
  if (typed.gloss !== undefined && !isLeftOver) {
    return { error: `Give one gloss for each of the ${typed.morphs.length} morphs, or none.` };
  }
  return { morphs: typed.morphs.map((morph) => withDetails(morph, word.morphs)) };
}
