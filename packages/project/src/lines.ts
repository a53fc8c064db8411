// A word's analysis as a table: a row for each line, and a cell for each morph or for the word.
import { copyWord, otherValues, type Sentence, type Word } from '@glosskit/igt-format';
import { memoised } from './memo.js';
import type { Project, Settings } from './project.js';

/** `line` is `segmentation`, `gloss` or a line of `otherValues`. `place` is its morph, or 0. */
export interface Cell {
  line: string;
  place: number;
}

/** The lines that any project can turn on. */
const OFFERED_LINES = ['pos', 'meaning'];
/** From top to bottom. `m.` and `w.` start the names of a project's own lines. */
const ORDER = ['gloss', 'm.', 'pos', 'entry', 'meaning', 'w.', 'word-pos'];

export function isMorphLine(line: string): boolean {
  return ['gloss', 'pos', 'entry'].includes(line) || line.startsWith('m.');
}

/** Whether the word has one cell on this line, rather than one for each morph. */
export function hasOneCell({ morphs, gloss }: Word, line: string): boolean {
  return line === 'gloss' ? gloss !== undefined || morphs.length === 0 : !isMorphLine(line);
}

export function cellsOf(word: Word, line: string): Cell[] {
  return (hasOneCell(word, line) ? [0] : [...word.morphs.keys()]).map((place) => ({ line, place }));
}

const otherValueAt = (word: Word, { line, place }: Cell) =>
  otherValues(word).find((value) => value.line === line && value.place === place);

export function valueAt(word: Word, cell: Cell): { text: string; isGuess: boolean } {
  if (cell.line !== 'gloss') {
    const value = otherValueAt(word, cell);
    return { text: value?.text ?? '', isGuess: value?.origin === 'model' };
  }
  if (hasOneCell(word, 'gloss')) return { text: word.gloss ?? '', isGuess: false };
  const { gloss = '', origin } = word.morphs[cell.place];
  return { text: gloss, isGuess: origin === 'model' };
}

/** The word with a person's value on a line other than the gloss. An empty one removes it. */
export function withValue(word: Word, cell: Cell, text: string): Word {
  const { line, place } = cell;
  const copy = copyWord(word);
  const owner = isMorphLine(line) ? copy.morphs[place] : copy;
  otherValueAt(copy, cell)?.remove();
  if (text === '') return copy;
  if (line === 'meaning') copy.meaning = text;
  else if (line === 'pos' || line === 'word-pos') owner.partOfSpeech = text;
  else if (line === 'entry') {
    const morphType = word.morphs[place].lexeme?.morphType;
    copy.morphs[place].lexeme = { citationForm: text, ...(morphType && { morphType }) };
  } else owner.lines = { ...owner.lines, [line.slice(2)]: { value: text } };
  return copy;
}

/** The lines on which the sentence has something to show, beside the gloss. */
export const linesInSentence = memoised(({ words }: Sentence): readonly string[] => {
  const lines = new Set<string>();
  for (const word of words) {
    for (const { line, text } of otherValues(word)) if (text) lines.add(line);
  }
  return [...lines];
});

const linesInText = memoised((sentences: readonly Sentence[]) => [
  ...new Set(sentences.flatMap(linesInSentence)),
]);

/** Every line that the project has or could turn on, in order, and whether it is on. */
export function linesOf(project: Project, settings: Settings): { line: string; isOn: boolean }[] {
  const own = new Set(project.texts.flatMap(({ sentences }) => linesInText(sentences)));
  const rank = (line: string): number => ORDER.findIndex((start) => line.startsWith(start));
  return [...new Set(['gloss', ...own, ...OFFERED_LINES])]
    .sort((a, b) => rank(a) - rank(b))
    .map((line) => ({ line, isOn: line === 'gloss' || (settings.lines[line] ?? own.has(line)) }));
}
