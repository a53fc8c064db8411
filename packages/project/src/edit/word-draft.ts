import { GlosskitError, type Problem } from '@glosskit/core';
import { copyWord, otherValues, parseSegmentation } from '@glosskit/igt-format';
import { wordWithoutGuesses, type Word } from '@glosskit/igt-format';
import { isMorphLine, valueAt, withValue, type Cell } from '../lines.js';
import { bareForm } from '../review/words.js';
import { textAt, typedInto } from './typing.js';

/** A word while a person edits it. `word` is what they see, and so what Accept stores. */
export interface WordDraft {
  word: Word;
  /** The cell that has the keyboard. */
  cell: Cell;
  /** Its text as typed, and the word as it was before. */
  typing?: { text: string; before: Word };
  /** Why the typing cannot be used. `word` then lacks it. */
  problem?: Problem;
  /** Whether the person has tried to go on despite the problem, and should now be told of it. */
  isRefused?: boolean;
  isChanged?: boolean;
  /** Cells that the person emptied, which the model must not fill again. */
  emptied: readonly Cell[];
}

export const isSameCell = (a: Cell, b: Cell): boolean => a.line === b.line && a.place === b.place;

export function startDraft(shown: Word, cell: Cell): WordDraft {
  const { confidence, alternatives, ...word } = shown;
  if (word.morphs.length === 0 && word.gloss === undefined) {
    const morphs = parseSegmentation(bareForm(word.form) || word.form);
    return { word: { ...word, morphs, origin: 'model' }, cell, emptied: [] };
  }
  return { word, cell, emptied: [] };
}

/** What a cell's field shows. */
export function draftText({ word, cell, typing }: WordDraft, at: Cell): string {
  return typing && isSameCell(cell, at) ? typing.text : textAt(word, at);
}

export function withTyping(
  draft: WordDraft,
  text: string,
  isKnownGloss?: (gloss: string) => boolean,
): WordDraft {
  const { cell } = draft;
  const typing = { text, before: draft.typing?.before ?? draft.word };
  const others =
    cell.line === 'segmentation' ? [] : draft.emptied.filter((own) => !isSameCell(own, cell));
  const emptied = text.trim() === '' ? [...others, cell] : others;
  try {
    const word = typedInto(typing.before, cell, text, isKnownGloss);
    return { word, cell, typing, emptied, isChanged: true };
  } catch (error) {
    if (!(error instanceof GlosskitError)) throw error;
    return { ...draft, word: typing.before, typing, problem: error.toJSON(), isRefused: false };
  }
}

/** Fills the draft's empty cells from a guess at the same morphs. What is shown stays. */
export function withGuess(draft: WordDraft, guess: Word): WordDraft {
  if (guess.morphs.length !== draft.word.morphs.length) return draft;
  let word = copyWord(draft.word);
  const isEmpty = (cell: Cell): boolean =>
    valueAt(word, cell).text === '' && !draft.emptied.some((own) => isSameCell(own, cell));
  guess.morphs.forEach(({ gloss }, place) => {
    if (gloss !== undefined && word.gloss === undefined && isEmpty({ line: 'gloss', place })) {
      Object.assign(word.morphs[place], { gloss, origin: 'model' });
    }
  });
  const fits = (place: number): boolean => guess.morphs[place].gloss === word.morphs[place].gloss;
  const fitsWhole = [...guess.morphs.keys()].every(fits);
  for (const { line, place, text, origin } of otherValues(guess)) {
    const cell = { line, place };
    if (origin !== 'model' || !isEmpty(cell)) continue;
    if (!(isMorphLine(line) ? fits(place) : fitsWhole)) continue;
    if (line === 'entry') word.morphs[place].lexeme = guess.morphs[place].lexeme;
    else word = withValue(word, cell, text);
    const added = otherValues(word).find((value) => isSameCell(value, cell));
    if (added) added.origin = 'model';
  }
  return { ...draft, word };
}

/** What to ask a model about the draft: its morphs, with the person's values on them. */
export function questionOf({ word: { origin, ...word } }: WordDraft): Word {
  return wordWithoutGuesses(word);
}
