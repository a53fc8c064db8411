// Formats without a mark of their own record guesses in a note. In `w2 w4:m1,m3 w5:s`, a model
// made all of word 2, the glosses of morphs 1 and 3 in word 4, and the segmentation of word 5.
import type { Word } from '../model.js';

const WHOLE_WORD = 'all';
const MEANING = 'g';

const partsOf = (mark: string): Set<string> => new Set(mark.split(/[\s,]+/));

function listedParts({ origin, morphs }: Word): string {
  const parts = morphs.flatMap((morph, i) =>
    morph.origin === 'model' && morph.gloss !== undefined ? `m${i + 1}` : [],
  );
  return (origin === 'model' ? ['s', ...parts] : parts).join(',');
}

/** What a model made of a word: `all`, a list such as `s,m1`, or nothing. */
export function guessMark(word: Word): string {
  const { origin, morphs, gloss } = word;
  const glossed = morphs.filter((morph) => morph.gloss !== undefined);
  if (
    origin === 'model' &&
    gloss === undefined &&
    glossed.every((morph) => morph.origin === 'model')
  ) {
    return morphs.length > 0 ? WHOLE_WORD : '';
  }
  return listedParts(word);
}

/** For a format that stores a word's meaning too: `all` includes it, and a list names it as `g`. */
export function guessMarkWithMeaning(word: Word): string {
  const mark = guessMark(word);
  if (mark === '' || word.meaning === undefined) return mark;
  if (word.meaningOrigin !== 'model') return listedParts(word);
  return mark === WHOLE_WORD ? mark : `${mark},${MEANING}`;
}

export function marksMeaning(mark: string): boolean {
  const parts = partsOf(mark);
  return parts.has(WHOLE_WORD) || parts.has(MEANING);
}

export function applyGuessMark(word: Word, mark: string): void {
  const parts = partsOf(mark);
  if (mark.trim() === '' || word.morphs.length === 0) return;
  if (word.gloss !== undefined && mark.trim() !== 's') {
    // A word's own gloss counts as a person's, so a guess must sit on a morph.
    word.morphs = [{ form: word.form, boundary: '', gloss: word.gloss }];
    delete word.gloss;
    parts.add(WHOLE_WORD);
  }
  if (parts.has(WHOLE_WORD) || parts.has('s')) word.origin = 'model';
  word.morphs.forEach((morph, i) => {
    const isMarked = parts.has(WHOLE_WORD) || parts.has(`m${i + 1}`);
    if (isMarked && morph.gloss !== undefined) morph.origin = 'model';
  });
}

/** Whether text is a mark or a note, and not a person's own words in a place of the same name. */
export function isGuessText(text: string): boolean {
  return text.split(/[\s,:]+/).every((part) => /^(all|s|[wm]\d+|)$/.test(part));
}

export function guessNote(words: readonly Word[]): string {
  return words
    .map(guessMark)
    .flatMap((mark, i) => (mark ? `w${i + 1}${mark === WHOLE_WORD ? '' : `:${mark}`}` : []))
    .join(' ');
}

export function applyGuessNote(words: readonly Word[], note: string): void {
  for (const [, number, mark] of note.matchAll(/\bw(\d+)(?::(\S+))?/g)) {
    const word = words[Number(number) - 1] as Word | undefined;
    if (word) applyGuessMark(word, mark ?? WHOLE_WORD);
  }
}
