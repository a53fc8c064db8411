import { bin, sum, type Feature } from './feature.js';
import { fold } from './spelling.js';

const CLEAR_GAIN = 3;

function highestStretch(values: readonly number[]) {
  let best = { gain: 0, start: 0, end: 0 };
  let gain = 0;
  let start = 0;
  values.forEach((value, at) => {
    if (gain <= 0) [gain, start] = [0, at];
    gain += value;
    if (gain > best.gain) best = { gain, start, end: at + 1 };
  });
  return best;
}

/**
 * A mixed word has a core that looks like the second language, and affixes like the first. `gaps`
 * says how much likelier each character, and then the word's end, is in the first.
 */
export function mixtureFeatures(word: string, folded: string, gaps: readonly number[]): Feature[] {
  const core = highestStretch(gaps.map((gap) => -gap));
  const affixes = sum(gaps) + core.gain;
  const features: Feature[] = [
    `gap=${bin(sum(gaps))}`,
    `core=${bin(core.gain)},${bin(affixes)}`,
    ['mixture', Math.tanh(Math.min(core.gain, affixes) / 5)],
  ];
  if (core.gain <= CLEAR_GAIN) return features;
  return [
    ...features,
    `before=${fold(word.slice(0, core.start))}`,
    `after=${fold(word.slice(core.end))}`,
    `core&start=${folded.slice(0, 1)}`,
    `core&end=${folded.slice(-2)}`,
  ];
}
