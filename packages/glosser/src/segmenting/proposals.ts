import type { Morphology } from './morphology.js';
import { searchParses } from './parses.js';
import type { Parse } from './units.js';

/** A possible segmentation of a word. */
export interface Proposal extends Parse {
  /** How often the word had it. */
  count: number;
  /** How far its log probability falls short of the search's best, if the search found it. */
  shortfall?: number;
}

/** A word seen fewer times than this is also searched for new parses. */
export const FAMILIAR = 2;
const MOST_PARSES = 10;
const LARGEST_SHORTFALL = 6;

/** The segmentations that a word had, and for an unfamiliar one, those that it might have. */
export function proposeSegmentations(morphology: Morphology, key: string): Proposal[] {
  const proposals = new Map<number, Proposal>();
  let total = 0;
  for (const { parts, segmentationId, count } of morphology.parsesOf(key)) {
    const proposal = proposals.get(segmentationId);
    if (proposal) proposal.count += count;
    else if (proposals.size < MOST_PARSES) {
      proposals.set(segmentationId, { parts, segmentationId, count, shortfall: undefined });
    }
    total += count;
  }
  const found = total < FAMILIAR ? searchParses(morphology, key, MOST_PARSES) : [];
  for (const { parts, segmentationId, logProbability } of found) {
    const shortfall =
      logProbability === found[0].logProbability ? 0 : found[0].logProbability - logProbability;
    const proposal = proposals.get(segmentationId);
    if (proposal) proposal.shortfall ??= shortfall;
    else if (shortfall < LARGEST_SHORTFALL) {
      proposals.set(segmentationId, { parts, segmentationId, count: 0, shortfall });
    }
  }
  return [...proposals.values()];
}
