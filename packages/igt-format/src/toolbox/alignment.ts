// Matches the tokens of one line to those of another: by columns or, where those have drifted, by
// order, hyphens and spelling.
import { isPunctuation } from '../labels.js';
import { GAP } from '../leipzig.js';
import { lettersOf, similarity } from '../shared/evidence/index.js';
import { groupByMarks, isBareMark } from '../shared/marks.js';
import type { Row } from './columns.js';

const MOST_GROUPS_IN_A_WORD = 8;
/** Past this many words times groups, a drifted line is not matched by spelling. */
const MOST_PAIRS = 10_000;
const MOST_LETTERS = 40;
/** The cost of leaving a word out while later ones are analysed. People work from left to right. */
const SKIP = -0.6;
/** Columns are believed outright where the words are spelt this much like their morphs. */
const SOUND_FIT = 0.85;

/** One cell of `line` for each token of `upper`, or `undefined` if the two cannot be matched. */
export function cellsUnder(upper: Row, line: Row): string[] | undefined {
  const { tokens } = line;
  const isEven = upper.tokens.length === tokens.length;
  const filled = (cells: number[][]): number[][] => cells.filter((cell) => cell.length > 0);
  const cells = upper
    .cuts(line)
    .sort((a, b) => filled(b).length - filled(a).length)
    .at(0);
  // With a token for every morph, a spaced gloss is believed only if a later cell is in place.
  if (cells && (!isEven || filled(cells).at(-1)?.length === 1))
    return cells.map((cell) =>
      cell.length === 1 ? tokens[cell[0]] : cell.map((i) => tokens[i]).join(' '),
    );
  if (isEven) return tokens;
  // Hand-typed lines often leave out the glosses of punctuation.
  const isWord = (morph: string): boolean => morph === GAP || !isPunctuation(morph);
  if (upper.tokens.filter(isWord).length !== tokens.length) return undefined;
  let next = 0;
  return upper.tokens.map((morph) => (isWord(morph) ? tokens[next++] : ''));
}

/** Where tokens do not match one to one, hyphens may still show which belong to each word. */
export function cellsByHyphens(
  words: readonly string[][],
  { tokens }: Row,
): string[][] | undefined {
  const groups = groupByMarks(tokens).map((group) => group.map((i) => tokens[i]));
  const sizes = words.map((morphs) => groupByMarks(morphs).length);
  if (sizes.reduce((sum, size) => sum + size, 0) !== groups.length) return undefined;
  let next = 0;
  return sizes.map((size) => groups.slice(next, (next += size)).flat());
}

/** Punctuation is compared as it stands. */
const spellingOf = (token: string): string => (lettersOf(token) || token).slice(0, MOST_LETTERS);

const joinedLetters = (morphs: readonly string[]): string =>
  morphs.length === 1 ? morphs[0] : morphs.filter((own) => !isBareMark(own)).join('');

const fitOf = (word: string, letters: string): number =>
  letters === GAP ? 1 : similarity(word, letters.slice(0, MOST_LETTERS));

/** Shares out groups of morphs, in order, to the words that they are spelt most like. */
function bySpelling(words: string[], groups: number[][], morphs: string[]): number[][] {
  const spelt = groups.map((group) => joinedLetters(group.map((i) => morphs[i])));
  const best = words.map(() => new Float64Array(groups.length + 1).fill(-Infinity));
  const taken = words.map(() => new Int32Array(groups.length + 1));
  words.forEach((word, w) => {
    const isMark = isPunctuation(word);
    const consider = (start: number, end: number, score: number): void => {
      if (score > best[w][end]) [best[w][end], taken[w][end]] = [score, end - start];
    };
    for (let start = groups.length; start >= 0; start--) {
      const before = w > 0 ? best[w - 1][start] : start === 0 ? 0 : -Infinity;
      if (before === -Infinity) continue;
      consider(start, start, before + (start === groups.length ? 0 : isMark ? 0.01 : SKIP));
      let letters = '';
      const last = Math.min(start + MOST_GROUPS_IN_A_WORD, groups.length);
      for (let end = start + 1; end <= last; end++) {
        letters = isBareMark(letters)
          ? spelt[end - 1]
          : letters + (letters && isBareMark(spelt[end - 1]) ? '' : spelt[end - 1]);
        // Morphs that are far longer than a word are not its own, unless nothing else takes them.
        const fit = letters.length > 2 * word.length + 4 ? 0 : fitOf(word, letters);
        consider(start, end, before + fit + (isMark ? 0 : 0.05));
      }
    }
  });
  let end = groups.length;
  const shares = taken.toReversed().map((counts) => {
    const share = groups.slice(end - counts[end], end).flat();
    end -= counts[end];
    return share;
  });
  return shares.reverse();
}

/** A lone hyphen joins a compound, unless the words have a dash that it may stand for. */
function groupsOf(words: readonly string[], morphs: readonly string[]): number[][] {
  const hasDash = words.some(isBareMark);
  return groupByMarks(hasDash ? morphs.map((morph) => (isBareMark(morph) ? '.' : morph)) : morphs);
}

/** The indices of each word's tokens on the line of morphs. */
export function alignWords(wordRow: Row, morphRow: Row): number[][] | undefined {
  if (morphRow.tokens.length === 0) return wordRow.tokens.map(() => []);
  if (wordRow.tokens.length === 0) return undefined;
  const groups = groupsOf(wordRow.tokens, morphRow.tokens);
  const starts = new Set(groups.map(([first]) => first));
  const inColumns = wordRow.cuts(morphRow);
  const exact = inColumns.filter((shares) => shares.every(([first]) => starts.has(first)));
  if (exact.length === 1) return exact[0];
  const [words, morphs] = [wordRow.tokens.map(spellingOf), morphRow.tokens.map(spellingOf)];
  const candidates = exact.length > 0 ? exact : [...inColumns];
  const fit = (shares: number[][]): number =>
    shares.reduce(
      (sum, share, w) => sum + fitOf(words[w], joinedLetters(share.map((i) => morphs[i]))),
      inColumns.includes(shares) ? 0.05 : 0,
    );
  const isSound = (shares: number[][]): boolean => fit(shares) > SOUND_FIT * words.length;
  if (exact.length === 0 && !inColumns.some(isSound)) {
    const isEven = groups.length === words.length;
    if (isEven) candidates.push(groups);
    const most = Math.min(MOST_PAIRS / words.length, MOST_GROUPS_IN_A_WORD * words.length);
    if (!isEven && groups.length <= most) candidates.push(bySpelling(words, groups, morphs));
  }
  return candidates.length < 2 ? candidates.at(0) : candidates.sort((a, b) => fit(b) - fit(a))[0];
}
