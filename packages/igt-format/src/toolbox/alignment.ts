import { isPunctuation } from '../labels.js';
import { GAP } from '../leipzig.js';
import { groupByMarks } from '../shared/marks.js';
import { cut, UNITS } from './columns.js';
import { tokensOf } from './fields.js';
import { lettersOf, similarity } from './similarity.js';

const MOST_GROUPS_IN_A_WORD = 8;
/** Past this many words times groups, a drifted line is not matched by spelling. */
const MOST_PAIRS = 10_000;

export const textsOf = (value: string): string[] => tokensOf(value).map(({ text }) => text);

/** One cell of `line` for each morph, or `undefined` if the two cannot be matched. */
export function cellsUnderMorphs(morphLine: string, line: string): string[] | undefined {
  const [morphs, tokens] = [textsOf(morphLine), textsOf(line)];
  const isEven = morphs.length === tokens.length;
  const filled = (cells: number[][]): number[][] => cells.filter((cell) => cell.length > 0);
  const cells = UNITS.map((unit) => cut(morphLine, line, unit))
    .filter((found) => found !== undefined)
    .sort((a, b) => filled(b).length - filled(a).length)
    .at(0);
  // With a token for every morph, a spaced gloss is believed only if a later cell is in place.
  if (cells && (!isEven || filled(cells).at(-1)?.length === 1)) {
    return cells.map((cell) => cell.map((i) => tokens[i]).join(' '));
  }
  if (isEven) return tokens;
  // Hand-typed lines often leave out the glosses of punctuation.
  const isWord = (morph: string): boolean => morph === GAP || !isPunctuation(morph);
  if (morphs.filter(isWord).length !== tokens.length) return undefined;
  let next = 0;
  return morphs.map((morph) => (isWord(morph) ? tokens[next++] : ''));
}

/** Shares out groups of morphs, in order, to the words that they are spelt most like. */
function bySpelling(words: string[], groups: number[][], morphs: string[]): number[][] {
  const spelt = groups.map((group) => group.map((i) => morphs[i]).join(''));
  const best = words.map(() => new Float64Array(groups.length + 1).fill(-Infinity));
  const taken = words.map(() => new Int32Array(groups.length + 1));

  words.forEach((word, w) => {
    for (let end = 0; end <= groups.length; end++) {
      for (let count = 0; count <= Math.min(MOST_GROUPS_IN_A_WORD, end); count++) {
        const start = end - count;
        const before = w > 0 ? best[w - 1][start] : start === 0 ? 0 : -Infinity;
        if (before === -Infinity) continue;
        const fit =
          count > 0 ? similarity(word, spelt.slice(start, end).join('')) : word ? -1 : 0.01;
        if (before + fit > best[w][end]) [best[w][end], taken[w][end]] = [before + fit, count];
      }
    }
  });
  let end = groups.length;
  const shares = taken.toReversed().map((counts) => {
    const start = end - counts[end];
    const share = groups.slice(start, end).flat();
    end = start;
    return share;
  });
  return shares.reverse();
}

export interface WordAlignment {
  /** The indices of each word's morph tokens. */
  shares: number[][];
  /** Whether the columns showed it. */
  byColumns: boolean;
}

/** Finds each word's morphs by columns or, where those have drifted, by hyphens and spelling. */
export function alignWords(wordLine: string, morphLine: string): WordAlignment | undefined {
  const [wordTokens, morphTokens] = [textsOf(wordLine), textsOf(morphLine)];
  if (morphTokens.length === 0) return { shares: wordTokens.map(() => []), byColumns: true };
  if (wordTokens.length === 0) return undefined;
  const [words, morphs] = [wordTokens.map(lettersOf), morphTokens.map(lettersOf)];
  const groups = groupByMarks(morphTokens);
  let candidates: WordAlignment[] = UNITS.flatMap((unit) => {
    const shares = cut(wordLine, morphLine, unit);
    return shares ? { shares, byColumns: true } : [];
  });
  const starts = new Set(groups.map(([first]) => first));
  const exact = candidates.filter(({ shares }) => shares.every(([first]) => starts.has(first)));
  if (exact.length > 0) candidates = exact;
  else if (groups.length === words.length) candidates.push({ shares: groups, byColumns: false });
  else if (
    groups.length <= Math.min(MOST_PAIRS / words.length, MOST_GROUPS_IN_A_WORD * words.length)
  ) {
    candidates.push({ shares: bySpelling(words, groups, morphs), byColumns: false });
  }
  const fitOf = ({ shares, byColumns }: WordAlignment): number =>
    shares.reduce(
      (sum, share, w) => {
        const isGap = share.length === 1 && morphTokens[share[0]] === GAP;
        return sum + (isGap ? 1 : similarity(words[w], share.map((i) => morphs[i]).join('')));
      },
      byColumns ? 0.05 : 0,
    );
  return candidates.sort((a, b) => fitOf(b) - fitOf(a)).at(0);
}
