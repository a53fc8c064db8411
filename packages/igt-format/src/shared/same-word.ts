import type { Lines, Morph, Sentence, Word } from '../model.js';
import { isAnalysed } from './changes.js';

const sameOrigin = (a?: string, b?: string): boolean => (a === 'model') === (b === 'model');

function sameLines(a: Lines = {}, b: Lines = {}): boolean {
  const names = Object.keys(a);
  return (
    names.length === Object.keys(b).length &&
    names.every(
      (name) =>
        Object.hasOwn(b, name) &&
        a[name].value === b[name].value &&
        sameOrigin(a[name].origin, b[name].origin),
    )
  );
}

function sameValues(a: Word | Morph, b: Word | Morph): boolean {
  return (
    a.form === b.form &&
    a.gloss === b.gloss &&
    sameOrigin(a.origin, b.origin) &&
    a.partOfSpeech === b.partOfSpeech &&
    sameOrigin(a.partOfSpeechOrigin, b.partOfSpeechOrigin) &&
    (a.lines === b.lines || sameLines(a.lines, b.lines))
  );
}

function sameMorph(a: Morph, b: Morph): boolean {
  return (
    sameValues(a, b) &&
    a.boundary === b.boundary &&
    a.infix?.offset === b.infix?.offset &&
    a.lexeme?.citationForm === b.lexeme?.citationForm &&
    a.lexeme?.homograph === b.lexeme?.homograph &&
    a.lexeme?.category === b.lexeme?.category &&
    (!a.lexeme?.citationForm || sameOrigin(a.lexemeOrigin, b.lexemeOrigin))
  );
}

/** Whether two words agree in every value that a file can hold, and in who gave each. */
export function sameWord(a: Word, b: Word): boolean {
  if (a === b) return true;
  return (
    sameValues(a, b) &&
    a.meaning === b.meaning &&
    sameOrigin(a.meaningOrigin, b.meaningOrigin) &&
    a.morphs.length === b.morphs.length &&
    a.morphs.every((morph, i) => sameMorph(morph, b.morphs[i]))
  );
}

/** Whether two sentences agree in their text, translation and analyses. */
export function sameSentence(a: Sentence, b: Sentence): boolean {
  return (
    a.text === b.text &&
    a.translation === b.translation &&
    a.unalignedGloss === b.unalignedGloss &&
    !a.synthetic === !b.synthetic &&
    a.words.length === b.words.length &&
    a.words.every((word, i) => sameWord(word, b.words[i]))
  );
}

/** Whether a word has anything but its spelling. */
export function hasValues(word: Word): boolean {
  return isAnalysed(word) || (word.meaning ?? word.partOfSpeech ?? word.lines) !== undefined;
}
