import { splitAtSpaces } from '../labels.js';
import { GAP } from '../leipzig.js';
import { isGuessed } from '../guesses.js';
import type { Boundary, Lexeme, Morph, Sentence, Word } from '../model.js';
import { withoutBlanks } from '../shared/choices.js';
import { splitMarks, unmarkedGloss } from '../shared/marks.js';
import { childNamed, type XmlElement } from '../xml/index.js';
import { madeGloss } from './entries.js';
import { anyText, isGuess, itemIn, morphsOf, textOf, wordsOf } from './items.js';
import type { Languages } from './languages.js';

function lexemeOf(morph: XmlElement, gloss: string, languages: Languages): Lexeme {
  const citationForm = anyText(morph, 'cf', languages.writingSystem);
  return withoutBlanks({
    citationForm,
    homograph: anyText(morph, 'hn', languages.glossLanguage),
    category: anyText(morph, 'msa', languages.glossLanguage),
    morphType: morph.attributes.type,
    gloss: citationForm || /^[-=]|[-=]$/.test(gloss) ? gloss : undefined,
  });
}

function readMorphs(word: XmlElement, languages: Languages): Morph[] {
  const allGuessed = isGuess(childNamed(word, 'morphemes'));
  let pending: Boundary = '';
  return morphsOf(word).map((element) => {
    const { writingSystem, glossLanguage } = languages;
    const written = anyText(element, 'txt', writingSystem) || anyText(element, 'cf', writingSystem);
    const marks = splitMarks(written.replace(/^\*(?=[^*])/, ''));
    const isClitic = element.attributes.type === 'clitic';
    const boundary = pending && (marks.left || (isClitic ? '=' : pending));
    pending = marks.right || (isClitic && !pending ? '=' : '-');

    const morph: Morph = { form: marks.bare, boundary };
    const item = itemIn(element, 'gls', glossLanguage);
    const gloss = textOf(item) === GAP ? '' : textOf(item);
    if (gloss) {
      morph.gloss = unmarkedGloss(gloss, marks);
      const isApproved = item?.attributes.analysisStatus === 'humanApproved';
      if (isGuess(item) || (allGuessed && !isApproved)) morph.origin = 'model';
    }
    const lexeme = lexemeOf(element, gloss, languages);
    if (Object.keys(lexeme).length > 0) morph.lexeme = lexeme;
    if (morph.lexeme && (allGuessed || morph.origin === 'model')) morph.lexemeOrigin = 'model';
    return morph;
  });
}

export function readWord(element: XmlElement, languages: Languages): Word {
  const morphs = readMorphs(element, languages);
  const form =
    anyText(element, 'txt', languages.writingSystem) ||
    anyText(element, 'punct', languages.writingSystem) ||
    morphs.map((morph) => morph.form).join('');
  const word: Word = { form, morphs };
  if (morphs.length > 0 && isGuess(childNamed(element, 'morphemes'))) word.origin = 'model';
  const item = itemIn(element, 'gls', languages.glossLanguage);
  const meaning = textOf(item);
  // A guess that only repeats the morphs' glosses stood in for a missing word gloss.
  const isUsable = !isGuess(item) || (isGuessed(word) && meaning !== madeGloss(word));
  if (!meaning || !isUsable) return word;
  word.meaning = meaning;
  if (isGuess(item)) word.meaningOrigin = 'model';
  return word;
}

function joinWords(words: readonly Word[]): string {
  return words
    .map((word) => word.form)
    .join(' ')
    .replace(/ (?=[.,;:!?…\p{Pe}\p{Pf}]+(?: |$))/gu, '')
    .replace(/(?<=(?:^| )[¿¡\p{Ps}\p{Pi}]) /gu, '');
}

export function readPhrase(phrase: XmlElement, languages: Languages): Sentence {
  const words = wordsOf(phrase).map((word) => readWord(word, languages));
  const text = anyText(phrase, 'txt', languages.writingSystem) || joinWords(words);
  const sentence: Sentence = { text, words, line: phrase.line };
  if (words.length === 0 && text !== '') {
    sentence.words = splitAtSpaces(text).map((form) => ({ form, morphs: [] }));
    sentence.provisionalWords = true;
  }
  const translation = textOf(itemIn(phrase, 'gls', languages.translationLanguage));
  if (translation) sentence.translation = translation;
  const id = anyText(phrase, 'segnum', languages.glossLanguage);
  if (id) sentence.id = id;
  return sentence;
}
