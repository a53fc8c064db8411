// Features for where a name starts and ends.

import { scaled, type Feature } from './feature.js';
import { NO_WORD, isCapital, isHandle, type Word } from './words.js';

export type WordAt = (position: number) => Word;

const LONGEST_LINK = 3;
const MOST_LINKS = 2;
const LONGEST_ABBREVIATED = 8;

export const wordsAt =
  (words: readonly Word[]): WordAt =>
  (position) =>
    words[position] ?? NO_WORD;

export function opensClause(at: WordAt, position: number): boolean {
  const before = at(position - 1);
  return /^[.!?¿¡:"“«–-]*$/.test(before.folded) || isHandle(before);
}

/** Features of the runs of capitals, which short words may link, as in `Ciudad del Este`. */
export function chunkFeatures(words: readonly Word[]): Feature[][] {
  const at = wordsAt(words);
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

/** A short word as itself, since it may link the parts of a name; another by its case or label. */
function linkFeatures(at: WordAt, i: number): Feature[] {
  const [before, word, after] = [at(i - 1), at(i), at(i + 1)];
  const link = (each: Word, otherwise: string): string =>
    each.folded.length <= LONGEST_LINK ? each.folded : otherwise;
  return [
    `hyphen<${before.folded.includes('-')},${before.case},${word.case}`,
    `link=${before.case},${link(word, word.case)},${after.case}`,
    `link<${at(i - 2).case},${link(before, before.case)},${word.case}`,
    `link>${word.case},${link(after, after.case)},${at(i + 2).case}`,
    `link&guess<${at(i - 2).guess},${link(before, before.guess)},${word.case}`,
    `link&guess>${word.guess},${link(after, after.guess)},${at(i + 2).case}`,
    `w&guess>${word.folded},${after.guess}`,
    `w<&guess=${before.folded},${word.guess}`,
    `p<&case=${before.folded.slice(0, 5)},${word.case}`,
    `p&case>${word.folded.slice(0, 5)},${after.case}`,
  ];
}

/** Whether a word leads up to an abbreviation in brackets, and whether its initial is there. */
function abbreviationFeatures(at: WordAt, i: number): Feature[] {
  let initials = '';
  for (let next = i; next <= i + LONGEST_ABBREVIATED; next++) {
    const word = at(next);
    if (next > i && word.folded === '(') {
      const short = at(next + 1);
      if (short.case !== 'upper' && short.case !== 'mixed' && at(next + 2).folded !== ')') break;
      const starts = short.folded[0] === at(i).folded[0];
      return [`abbreviated=${at(i).case},${starts},${initials === short.folded}`];
    }
    if (next > i && word.case === 'none' && word.folded !== ',') break;
    if (isCapital(word)) initials += word.folded[0];
  }
  return [];
}

/** For each token: how it joins its neighbours, and whether it is quoted or abbreviated. */
export function boundFeatures(words: readonly Word[]): Feature[][] {
  const at = wordsAt(words);
  let isQuoted = false;
  return words.map((word, i) => {
    const isQuote = /["“”«»]/.test(word.folded);
    if (isQuote) isQuoted = !isQuoted;
    const quoted = isQuoted && !isQuote ? [`quoted=${word.case}`] : [];
    return [...scaled(0.5, [...quoted, ...linkFeatures(at, i)]), ...abbreviationFeatures(at, i)];
  });
}
