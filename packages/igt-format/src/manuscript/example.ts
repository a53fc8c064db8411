// An example as a manuscript prints it, whether in LaTeX, Word or plain text.
import { isGuessed } from '../guesses.js';
import { isPunctuation, splitAtSpaces } from '../labels.js';
import { GAP } from '../leipzig.js';
import type { Sentence, Word } from '../model.js';
import { applyGuessNote, guessNote } from '../shared/guess-notes.js';
import { noteFor } from '../shared/read-back.js';
import { parseTiers } from '../tiers.js';
import { isStarred, joinSpacedMarks } from '../typography.js';
import { dropMargin, isEven, joinMorphs, spellingOf, splitPhrases } from './columns.js';
import { takeJudgment, withoutParentheses, withoutPunctuation, type Rows } from './columns.js';
import { countMarks } from './evidence.js';
import { chooseRoles, USUAL_ROLES } from './roles.js';
import type { FreeLine } from './translation.js';

export interface PrintedRows extends FreeLine {
  /** The aligned rows, each divided into cells. A blank cell is `''`. */
  rows: Rows;
  /** The sentence as it is written, above the rows. */
  surface?: string;
  /** A judgment that stands before the rows. */
  judgment?: string;
  /** The note of guesses. Only Glosskit writes one, so the rows are then known to be tidy. */
  note?: string;
  id?: string;
  speaker?: string;
  line?: number;
}

/** Stands for a space inside one word, while lines are split at spaces. */
const TIE = '\uE000';

const lineOf = (cells: readonly string[] = []): string =>
  cells.map((cell) => (cell.includes(' ') ? `{${cell}}` : cell || GAP)).join(' ');

function joinWords(forms: readonly string[]): string {
  return forms.join(' ').replace(/ (?=[.,;:!?]+(?: |$))/g, '');
}

/** Braces do not make a word of several where that leaves the rows uneven, but spaces would not. */
function evened(rows: Rows): Rows {
  if (isEven(rows)) return splitPhrases(rows);
  const loose = rows.map((cells) => splitAtSpaces(cells.join(' ')));
  const filled = rows.map((cells) => cells.filter(Boolean));
  return isEven(loose) || !filled.some((cells) => cells.join('').includes(' ')) ? loose : filled;
}

export function sentenceOfRows(example: PrintedRows): Sentence {
  const { surface, translation, source, note, id, speaker, line } = example;
  let rows = example.rows.map((cells) => [...cells]);
  const judgment = takeJudgment(rows) || (example.judgment ?? '');
  dropMargin(rows);
  rows = evened(rows);
  const roles = note && rows.length === 3 ? USUAL_ROLES : chooseRoles(rows, translation);
  if (roles.segmentation !== undefined && isEven(rows))
    rows = joinMorphs(rows, roles.segmentation, roles.text);
  if (roles.text === undefined && !note && isEven(rows)) rows = withoutParentheses(rows);
  const row = (role?: number): string[] => (role === undefined ? [] : rows[role]);
  const tidy = (cells: string[], above?: number): string[] =>
    note ? cells : withoutPunctuation(cells, above === undefined ? undefined : rows[above]);

  const [printed, glosses] = [row(roles.segmentation), tidy(row(roles.gloss), roles.segmentation)];
  const written =
    roles.text === undefined
      ? joinSpacedMarks(printed, false).map(spellingOf)
      : row(roles.text).filter(Boolean);
  // Where only the glosses are divided, the words are not segmented yet.
  const isUndivided =
    roles.text === undefined &&
    countMarks(printed.join('')) === 0 &&
    glosses.some((gloss) => /\w[-=]\w/.test(gloss));
  const isOpen = (cell: string, i: number): boolean =>
    isPunctuation(cell)
      ? glosses[i] === ''
      : roles.text === undefined &&
        (glosses[i] === '' ||
          glosses.length === 0 ||
          (isUndivided && countMarks(glosses[i] ?? '') > 0));
  const morphs = tidy(printed, roles.text).map((cell, i) => (isOpen(cell, i) ? '' : cell));

  const surfaceWords = splitAtSpaces(surface ?? '');
  const forms = surfaceWords.length === written.length ? surfaceWords : written;
  const sentence = parseTiers({
    text: forms.map((form) => form.replaceAll(' ', TIE)).join(' '),
    segmentation: lineOf(morphs),
    gloss: lineOf(glosses),
    partsOfSpeech: lineOf(row(roles.partsOfSpeech)),
    translation,
  });
  for (const word of sentence.words) word.form = word.form.replaceAll(TIE, ' ');
  sentence.text = surface ?? joinWords(written);
  if (judgment.includes('*') || isStarred(sentence.text)) sentence.ungrammatical = true;
  if (!sentence.text.startsWith(judgment)) sentence.text = judgment + sentence.text;
  if (sentence.words.length > 0 && !sentence.words[0].form.startsWith(judgment))
    sentence.words[0].form = judgment + sentence.words[0].form;
  if (roles.segmentation === undefined) sentence.provisionalWords = true;
  if (id) sentence.id = id;
  if (speaker) sentence.speaker = speaker;
  if (line) sentence.line = line;
  if (source) sentence.metadata = { source };
  applyGuessNote(sentence, note ?? '');
  return sentence;
}

/** The word with its segmentation and glosses recorded as a model's. */
export function asGuess(word: Word): Word {
  const { gloss, ...rest } = word;
  // A word's own gloss counts as a person's, so a guess must sit on a morph.
  const morphs =
    gloss === undefined ? word.morphs : [{ form: word.form, boundary: '' as const, gloss }];
  return {
    ...rest,
    origin: 'model',
    morphs: morphs.map((morph) => ({ ...morph, origin: 'model' })),
  };
}

/** Has no character that printing or reading treats specially. */
const PLAIN = /^(?:[\p{L}\p{M}\p{N}'’.:_]*[\p{L}\p{M}\p{N}'’]|\?{3})$/u;

const isPlain = ({ gloss, morphs }: Word): boolean =>
  gloss === undefined &&
  morphs.every((morph) => PLAIN.test(morph.form) && PLAIN.test(morph.gloss ?? ''));

/** The note of a sentence's guesses, for its words as they will be read back. */
export function noteAsRead(sentence: Sentence, readBack: () => Sentence | undefined): string {
  const { words } = sentence;
  if (words.every(isPlain) || !words.some(isGuessed)) return guessNote(sentence, []);
  return noteFor(readBack()?.words ?? [], sentence);
}
