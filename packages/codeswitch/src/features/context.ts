import { boundFeatures, chunkFeatures, opensClause, wordsAt, type WordAt } from './bounds.js';
import { prefixed, scaled, sum, type Feature } from './feature.js';
import { isCapital, isWritten, type Word } from './words.js';

/** How the sentence uses capitals, which says how much one capital means. */
function styleOf(written: readonly Word[]): string {
  const capitals = written.filter(isCapital);
  if (capitals.length === 0) return 'bare';
  if (capitals.filter((word) => word.case === 'upper').length > 0.5 * written.length)
    return 'shouted';
  return capitals.length > 0.6 * written.length ? 'titled' : 'plain';
}

function neighbourClasses(at: WordAt, i: number): Feature[] {
  const [before, word, after] = [at(i - 1), at(i), at(i + 1)];
  return [
    `cases=${before.case},${word.case},${after.case}`,
    `cases<${at(i - 2).case},${before.case},${word.case}`,
    `cases>${word.case},${after.case},${at(i + 2).case}`,
    `guesses<${before.guess},${word.guess}`,
    `guesses>${word.guess},${after.guess}`,
    `guesses=${before.guess},${word.case},${after.guess}`,
    ...[-2, -1, 1, 2].flatMap((offset) => [
      `${offset}shape=${at(i + offset).shape}`,
      `${offset}guess=${at(i + offset).guess}`,
    ]),
    ...prefixed('<', before.summary),
    ...prefixed('>', after.summary),
  ];
}

function neighbourWords(at: WordAt, i: number): Feature[] {
  const [before, word, after] = [at(i - 1), at(i), at(i + 1)];
  return [
    `pair<${before.folded} ${word.folded}`,
    `pair>${word.folded} ${after.folded}`,
    `w&case<${before.folded},${word.case}`,
    `w&case>${after.folded},${word.case}`,
    `w&cases=${before.case},${word.folded},${after.case}`,
    `s<${before.folded.slice(-2)},${before.case}`,
    `s>${after.folded.slice(-2)}`,
    `p>${after.folded.slice(0, 2)}`,
    ...[-2, -1, 1, 2].map((offset) => `${offset}w=${at(i + offset).folded}`),
  ];
}

/** Each token's features for finding its language and the bounds of named entities. */
export function contextFeatures(words: readonly Word[]): Feature[][] {
  const at = wordsAt(words);
  const written = words.filter(isWritten);
  const style = styleOf(written);
  const leaning = sum(written.map((word) => word.leaning)) / (written.length + 1);
  const chunks = style === 'shouted' ? [] : chunkFeatures(words);
  const bounds = boundFeatures(words);

  return words.map((word, i) => {
    const opens = opensClause(at, i);
    const setting: Feature[] = [
      `opens=${opens},${word.case},${style}`,
      `opens&guess=${opens},${word.case},${word.guess}`,
      `style=${style},${word.case},${word.guess}`,
      ['sentence', leaning],
    ];
    return [
      ...word.features,
      ...(isCapital(word) ? [`capital=${opens},${style}`, ...word.profile] : []),
      ...(chunks[i] ?? []),
      ...bounds[i],
      ...scaled(0.6, [...setting, ...neighbourClasses(at, i)]),
      ...scaled(0.4, neighbourWords(at, i)),
    ];
  });
}
