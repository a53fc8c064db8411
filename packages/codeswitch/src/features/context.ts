import { prefixed, scaled, sum, type Feature } from './feature.js';
import { NO_WORD, isHandle, isPlaceholder, type Word } from './words.js';

type WordAt = (position: number) => Word;

const LONGEST_LINK = 3;
const MOST_LINKS = 2;

const isWritten = (word: Word): boolean => word.case !== 'none' && !isPlaceholder(word);
const isCapital = (word: Word): boolean => isWritten(word) && word.case !== 'lower';

function opensClause(at: WordAt, position: number): boolean {
  const before = at(position - 1);
  return /^[.!?¿¡:"“«–-]*$/.test(before.folded) || isHandle(before);
}

/** How the sentence uses capitals, which says how much one capital means. */
function styleOf(written: readonly Word[]): string {
  const capitals = written.filter(isCapital);
  if (capitals.length === 0) return 'bare';
  if (capitals.filter((word) => word.case === 'upper').length > 0.5 * written.length)
    return 'shouted';
  return capitals.length > 0.6 * written.length ? 'titled' : 'plain';
}

/** Features of the runs of capitals, which short words may link, as in `Ciudad del Este`. */
function chunkFeatures(words: readonly Word[], at: WordAt): Feature[][] {
  const features: Feature[][] = [];
  for (let first = 0; first < words.length; first++) {
    if (!isCapital(words[first])) continue;
    let last = first;
    for (let next = first + 1; next <= last + MOST_LINKS + 1; next++) {
      if (isCapital(at(next))) last = next;
      else if (at(next).case !== 'lower' || at(next).folded.length > LONGEST_LINK) break;
    }
    const names = words.slice(first, last + 1).filter((word) => word.isName).length;
    const whole = [
      ...scaled(0.6, [`chunk[${at(first).guess}`, `chunk]${at(last).guess}`]),
      ...scaled(0.4, [
        `chunk<${at(first - 1).folded}`,
        `chunk>${at(last + 1).folded}`,
        `chunk[w=${at(first).folded}`,
        `chunk]s=${at(last).folded.slice(-3)}`,
      ]),
    ];
    for (let i = first; i <= last; i++) {
      const place = `${Math.min(2, i - first)},${Math.min(2, last - i)}`;
      features[i] = [
        `chunk=${place},${at(i).case},${opensClause(at, first)}`,
        `chunk&names=${Math.min(2, names - Number(at(i).isName))},${at(i).case}`,
        ...whole,
      ];
    }
    first = last;
  }
  return features;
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
  const at: WordAt = (position) => words[position] ?? NO_WORD;
  const written = words.filter(isWritten);
  const style = styleOf(written);
  const leaning = sum(written.map((word) => word.leaning)) / (written.length + 1);
  const chunks = style === 'shouted' ? [] : chunkFeatures(words, at);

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
      ...(isCapital(word) ? [`capital=${opens},${style}`] : []),
      ...(chunks[i] ?? []),
      ...scaled(0.6, [...setting, ...neighbourClasses(at, i)]),
      ...scaled(0.4, neighbourWords(at, i)),
    ];
  });
}
