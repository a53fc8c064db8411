// Spreadsheets, and ELAN files without a word tier, keep a whole line of glosses in one place.
import type { Sentence } from '../model.js';
import { formatTiers, type Tiers } from '../tiers.js';
import { reviseLine } from '../typography.js';

/** The segmentation and gloss lines of `tiers` once they hold `sentence`. */
export function revisedTiers(
  tiers: Tiers,
  read: Sentence,
  sentence: Sentence,
): { segmentation: string; gloss: string } {
  const [before, after] = [read, sentence].map(formatTiers);
  return {
    segmentation: reviseLine(tiers.segmentation, before.segmentation, after.segmentation),
    gloss: reviseLine(tiers.gloss, before.gloss, after.gloss),
  };
}
