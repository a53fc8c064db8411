// Tidies the cells of a printed example, so that each column is one word.
import { isPunctuation, splitAtSpaces } from '../labels.js';
import { withPlainMarks } from '../typography.js';

export type Rows = string[][];

export const isEven = (rows: Rows): boolean =>
  rows.every(({ length }) => length === rows[0].length);

const JUDGMENT = /^(?:[?%#]{0,2}\*{1,2}\??(?![*(])|[#%](?=\p{L}|$)|\?\?(?!\?)|\?$|\(\?\)|[✓✗])\s*/u;

/** Takes a judgment, such as `*` or `??`, off the first word, and returns it. */
export function takeJudgment(rows: Rows): string {
  const [first = ''] = rows[0];
  // `*laughs*` is an aside, and a mark that is the only word is punctuation.
  if (/^\*.*[^*]\*+\W*$/.test(first) || rows[0].join('').length < 3) return '';
  const judgment = JUDGMENT.exec(first)?.[0].trim();
  if (!judgment) return '';
  const hasOwnColumn = first === judgment;
  for (const cells of rows) {
    if (cells[0] === judgment || (hasOwnColumn && cells[0] === '')) cells.shift();
    else if (cells[0]?.startsWith(judgment) && !cells[0].startsWith(judgment[0].repeat(3)))
      cells[0] = cells[0].slice(judgment.length).trimStart();
  }
  return judgment;
}

/** Drops what stands to the right of the words, such as `(Turkish)`, and blanks at a row's end. */
export function dropMargin(rows: Rows): void {
  const [first, ...below] = rows;
  const isAside = isEven(rows) && /^[([]\p{Lu}[^()[\]]*[)\]]$/u.test(first.at(-1) ?? '');
  if (isAside && below.length > 0 && below.every((cells) => cells.at(-1) === ''))
    for (const cells of rows) cells.pop();
  const shortest = Math.min(...rows.map(({ length }) => length));
  for (const cells of rows) {
    if (/^(?:[([][^()[\]]*[)\]]\.?)?$/.test(cells.slice(shortest).join(' ').trim()))
      cells.length = shortest;
  }
}

/** A cell in which every row has the same number of words holds that many columns. */
export function splitPhrases(rows: Rows): Rows {
  if (!rows[0].some((cell) => cell.includes(' '))) return rows;
  const columns = rows[0].map((_, i) => {
    const parts = rows.map((cells) => splitAtSpaces(cells[i]));
    return parts[0].length > 1 && isEven(parts) ? parts : rows.map((cells) => [cells[i]]);
  });
  return rows.map((_, row) => columns.flatMap((column) => column[row]));
}

const LONE_BRACKET = /^(?:\[+(?:\p{Lu}+P|S)?|\]+\p{Lu}*[.,]?)$/u;
const edgeMark = (cell: string, edge: RegExp): string =>
  isPunctuation(cell) ? '' : (edge.exec(withPlainMarks(cell))?.[0] ?? '');

/**
 * Joins morphs that have a column each, as in `tavo -mi`, unless the row of words above keeps them
 * apart. Columns with no word, or with a phrase's bracket alone, are dropped.
 */
export function joinMorphs(rows: Rows, segmentation: number, text?: number): Rows {
  const joined: Rows = rows.map(() => []);
  let previous = '';
  const morphs = joined[segmentation];
  /** Brackets that stood alone go with a word, so that each still has its partner. */
  const brackets: [at: number, cell: string][] = [];
  rows[segmentation].forEach((cell, i) => {
    const hasWord = text !== undefined && rows[text][i] !== '';
    if (!hasWord && LONE_BRACKET.test(cell)) return void brackets.push([morphs.length, cell]);
    if (!hasWord && cell === '') return;
    const mark = edgeMark(previous, /[-=~]$/) || edgeMark(cell, /^[-=~]/);
    const continues = mark !== '' && previous !== '' && !hasWord && !isPunctuation(previous);
    joined.forEach((cells, row) => {
      const own = rows[row][i];
      if (!continues) cells.push(own);
      else if (row !== text) {
        const before = (cells.pop() ?? '').replace(/[-=~\u2010-\u2013]$/, '');
        cells.push(before + mark + own.replace(/^[-=~\u2010-\u2013]/, ''));
      }
    });
    previous = cell;
  });
  for (const [at, cell] of brackets) {
    const marks = cell.replace(/[^[\]]/g, '');
    if (marks.startsWith('[') && at < morphs.length) morphs[at] = marks + morphs[at];
    else if (marks.startsWith(']') && at > 0) morphs[at - 1] += marks;
  }
  return joined;
}

/** `?` and `!` are letters in some spellings, so inside a sentence they are left alone. */
const END = /(?<![.,;…"”»])[.,;…"”»]+(?=[\])]*$)/;
const LAST_END = /(?<![.,;…"”»?!。।؟])[.,;…"”»?!。।؟]+(?=[\])]*$)/;

/** A row of morphs or glosses without the sentence's punctuation, which the row `above` has too. */
export function withoutPunctuation(cells: readonly string[], above?: readonly string[]): string[] {
  return cells.map((cell, i) => {
    if (isPunctuation(cell) || /[-=.]\?+$|\?{3}$/.test(cell)) return cell;
    const isLast = i === cells.length - 1 || /^[“"]?\p{Lu}\p{Ll}/u.test(cells[i + 1]);
    const word = above?.length === cells.length ? above[i] : cell;
    // `PST.` at the end of a gloss line has the sentence's period, and `R.` has its own.
    const isShared =
      word.at(-1) === cell.at(-1) || (i === cells.length - 1 && /\p{L}{3}\.$/u.test(cell));
    const opened = word.startsWith(cell[0]) ? cell.replace(/^[“„«"¿¡…]+/, '') : cell;
    return (isShared ? opened.replace(isLast ? LAST_END : END, '') : opened).trim();
  });
}

/** How a segmented word would be written: `tavo-mi-∅` is `tavomi`. */
export function spellingOf(cell: string): string {
  if (isPunctuation(cell)) return cell;
  const bare = withPlainMarks(cell)
    .replace(/[[\]]/g, '')
    .replace(/(?<=^|[-=])[∅Ø](?=[-=])|(?<=[-=])[∅Ø](?![\p{L}\p{M}])/gu, '')
    .replace(/[-=~<>]/g, '');
  return bare || cell;
}

/** Takes the parentheses off a word that may be left out, and off its gloss. */
export function withoutParentheses(rows: Rows): Rows {
  const optional = /^\*?\(\*?([^()]*\p{L}[^()]*)\)[.,]?$/u;
  const isOptional = rows[0].map((cell) => cell.length < 100 && optional.test(cell));
  return rows.map((cells) =>
    cells.map((cell, i) =>
      isOptional[i] && cell.length < 100 ? cell.replace(optional, '$1') : cell,
    ),
  );
}
