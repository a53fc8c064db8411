import { formatGloss } from './leipzig.js';
import type { Morph, Sentence, Word } from './model.js';
import { copyWord, isModels, otherValues } from './values.js';

function hasGuessedValue({ partOfSpeechOrigin, lines }: Word | Morph): boolean {
  return partOfSpeechOrigin === 'model' || (!!lines && Object.values(lines).some(isModels));
}

/** Whether a model gave any of the word's values. */
export function isGuessed(word: Word): boolean {
  return (
    isModels(word) ||
    word.meaningOrigin === 'model' ||
    hasGuessedValue(word) ||
    word.morphs.some(
      (morph) => isModels(morph) || morph.lexemeOrigin === 'model' || hasGuessedValue(morph),
    )
  );
}

function dropModelNotes(owner: Word | Morph): void {
  delete owner.origin;
  delete owner.confidence;
  delete owner.alternatives;
}

/**
 * Takes away guessed morphs. A person's glosses on all of them go back to the word. Any other value
 * of a person's needs its morph, which then stays, still as a guess.
 */
function dropSegmentation(word: Word): void {
  const { morphs } = word;
  const glossed = morphs.filter(({ gloss }) => gloss !== undefined).length;
  const hasOtherValues = morphs.some((morph) => morph.partOfSpeech ?? morph.lexeme ?? morph.lines);
  if (hasOtherValues || (glossed > 0 && glossed < morphs.length)) {
    word.origin = 'model';
    return;
  }
  if (glossed > 0) word.gloss = morphs.length === 1 ? morphs[0].gloss : formatGloss(word);
  word.morphs = [];
}

/** The word with only what people supplied. */
export function wordWithoutGuesses(word: Word): Word {
  if (!isGuessed(word)) return word;
  const copy = copyWord(word);
  for (const value of otherValues(copy).filter(isModels)) value.remove();
  for (const morph of copy.morphs.filter(isModels)) {
    dropModelNotes(morph);
    delete morph.gloss;
  }
  dropModelNotes(copy);
  if (isModels(word)) dropSegmentation(copy);
  return copy;
}

/** The sentence with only what people supplied. */
export function withoutGuesses(sentence: Sentence): Sentence {
  return { ...sentence, words: sentence.words.map(wordWithoutGuesses) };
}

/** The word with all its values recorded as a person's. */
export function approved(word: Word): Word {
  const copy = copyWord(word);
  for (const value of otherValues(copy)) value.origin = undefined;
  [copy, ...copy.morphs].forEach(dropModelNotes);
  return copy;
}

function bare({ form, boundary, infix }: Morph): Morph {
  return infix ? { form, boundary, infix } : { form, boundary };
}

/** The sentence with its glosses removed, and its segmentation too if asked, for testing a model. */
export function covered(sentence: Sentence, options: { segmentation?: boolean } = {}): Sentence {
  const { unalignedGloss, ...rest } = sentence;
  const words = sentence.words.map(({ form, morphs }) => ({
    form,
    morphs: options.segmentation ? [] : morphs.map(bare),
  }));
  return { ...rest, words };
}
