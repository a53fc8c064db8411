// Spreadsheets, and ELAN files without a word tier, keep a whole line of glosses in one place.
import { splitAtSpaces } from '../labels.js';
import type { Sentence } from '../model.js';
import { formatTiers, parseTiers, type Tiers } from '../tiers.js';
import { isAnalysed } from './changes.js';
import { applyGuessNote, guessNote } from './guess-notes.js';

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
  const segmentation = revise(tiers.segmentation, before.segmentation, after.segmentation);
  const gloss = revise(tiers.gloss, before.gloss, after.gloss);
  // The note counts words as these lines divide them, which another format may not have done.
  const analysed = sentence.words.filter(isAnalysed);
  let next = 0;
  const { words } = parseTiers({ text: tiers.text, segmentation, gloss });
  const note = guessNote({
    words: words.map((word) => (isAnalysed(word) && analysed[next++]) || word),
  });
  return { segmentation, gloss, guesses: note === guessNote(read) ? guesses : note };
}
