// Spreadsheets, and ELAN files without a word tier, keep a whole line of glosses in one place.
import { splitAtSpaces } from '../labels.js';
import type { Sentence } from '../model.js';
import { formatTiers, parseTiers, type Tiers } from '../tiers.js';
import { applyGuessNote, guessNote } from './guess-marks.js';

export interface AnalysisLines {
  segmentation: string;
  gloss: string;
  guesses: string;
}

export function sentenceOfLines(tiers: Tiers, guesses: string): Sentence {
  const sentence = parseTiers(tiers);
  applyGuessNote(sentence.words, guesses);
  return sentence;
}

/** Swaps only the tokens that changed, so that the others keep their spelling and spacing. */
function revise(written = '', before = '', after = ''): string {
  if (before === after) return written;
  const [own, old, fresh] = [written, before, after].map(splitAtSpaces);
  if (own.length !== old.length || old.length !== fresh.length) return after;
  let i = -1;
  return written.replace(/\S+/g, (token) => (old[++i] === fresh[i] ? token : fresh[i]));
}

/** The lines of `tiers`, and their note of guesses, once they hold `sentence`. */
export function revisedLines(tiers: Tiers, guesses: string, sentence: Sentence): AnalysisLines {
  const read = sentenceOfLines(tiers, guesses);
  const [before, after] = [read, sentence].map(formatTiers);
  const note = guessNote(sentence.words);
  return {
    segmentation: revise(tiers.segmentation, before.segmentation, after.segmentation),
    gloss: revise(tiers.gloss, before.gloss, after.gloss),
    guesses: note === guessNote(read.words) ? guesses : note,
  };
}
