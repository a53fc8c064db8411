// Spreadsheets, and ELAN files without a word tier, keep a whole line of glosses in one place.
import type { Sentence } from '../model.js';
import { formatTiers, parseTiers, type Tiers } from '../tiers.js';
import { reviseLine } from '../typography.js';
import { applyGuessNote, guessNote } from './guess-notes.js';
import { noteFor } from './read-back.js';

export interface AnalysisLines {
  segmentation: string;
  gloss: string;
  guesses: string;
}

export function sentenceOfLines(tiers: Tiers, guesses: string): Sentence {
  const sentence = parseTiers(tiers);
  applyGuessNote(sentence, guesses);
  return sentence;
}

/** The segmentation and gloss lines of `tiers` once they hold `sentence`. */
export function revisedTiers(
  tiers: Tiers,
  read: Sentence,
  sentence: Sentence,
): Omit<AnalysisLines, 'guesses'> {
  const [before, after] = [read, sentence].map(formatTiers);
  return {
    segmentation: reviseLine(tiers.segmentation, before.segmentation, after.segmentation),
    gloss: reviseLine(tiers.gloss, before.gloss, after.gloss),
  };
}

/** Those lines, and their note of guesses. */
export function revisedLines(tiers: Tiers, guesses: string, sentence: Sentence): AnalysisLines {
  const read = sentenceOfLines(tiers, guesses);
  const lines = revisedTiers(tiers, read, sentence);
  const note = noteFor(parseTiers({ ...tiers, ...lines }).words, sentence);
  return { ...lines, guesses: note === guessNote(read) ? guesses : note };
}
