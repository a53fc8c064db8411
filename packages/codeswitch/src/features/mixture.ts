import { binOf, sum } from './feature.js';
import { keyOf, pattern, piece } from './keys.js';
import { fold } from './spelling.js';

const CLEAR_GAIN = 3;

const GAP = pattern('gap=*');
const CORE = pattern('core=*,*');
const MIXTURE = keyOf('mixture');
const BEFORE = pattern('before=*');
const AFTER = pattern('after=*');
const CORE_AND_START = pattern('core&start=*');
const CORE_AND_END = pattern('core&end=*');

/** The stretch whose gaps have the lowest sum, and how far below zero that is. */
function lowestStretch(gaps: readonly number[]) {
  const best = { gain: 0, start: 0, end: 0 };
  for (let at = 0, start = 0, gain = 0; at < gaps.length; at++) {
    if (gain <= 0) {
      gain = 0;
      start = at;
    }
    gain -= gaps[at];
    if (gain <= best.gain) continue;
    best.gain = gain;
    best.start = start;
    best.end = at + 1;
  }
  return best;
}

/**
 * A mixed word has a core that looks like the second language, and affixes like the first. `gaps`
 * says how much likelier each character, and then the word's end, is in the first.
 */
export function mixtureFeatures(word: string, folded: string, gaps: readonly number[]): number[] {
  const core = lowestStretch(gaps);
  const affixes = sum(gaps) + core.gain;
  const mixture = Math.tanh(Math.min(core.gain, affixes) / 5);
  const list = [
    GAP(binOf(sum(gaps))),
    1,
    CORE(binOf(core.gain), binOf(affixes)),
    1,
    MIXTURE,
    mixture,
  ];
  if (core.gain <= CLEAR_GAIN) return list;
  list.push(BEFORE(piece(fold(word.slice(0, core.start)))), 1);
  list.push(AFTER(piece(fold(word.slice(core.end)))), 1);
  list.push(CORE_AND_START(piece(folded.slice(0, 1))), 1);
  list.push(CORE_AND_END(piece(folded.slice(-2))), 1);
  return list;
}
