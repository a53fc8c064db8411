import { isGuessed } from '../guesses.js';
import { isPunctuation } from '../labels.js';

import type { Sentence, Word } from '../model.js';
import { node, serializeDocument, type XmlNode } from '../xml/serialize.js';
import { flexMorphs, madeGloss, type FlexMorph } from './entries.js';
import type { Languages } from './languages.js';

export interface FlexStyle extends Languages {
  marksOnGlosses: boolean;
}

export const statusOf = (isGuess: boolean): string | undefined => (isGuess ? 'guess' : undefined);

export function item(
  type: string,
  lang: string,
  text?: string,
  analysisStatus?: string,
): XmlNode[] {
  return text ? [node('item', { type, lang, analysisStatus }, text)] : [];
}

/** A person's gloss among guessed morphs must say so. */
export function glossStatus({ morph }: FlexMorph, word: Word): string | undefined {
  return (
    statusOf(morph.origin === 'model') ?? (word.origin === 'model' ? 'humanApproved' : undefined)
  );
}

/** The items that link a morph to the lexicon: those before its gloss, and those after. */
export function linkItems(
  { morph, form }: FlexMorph,
  word: Word,
  style: FlexStyle,
): [XmlNode[], XmlNode[]] {
  const isGuess = morph.origin === 'model';
  // FLEx heeds only the mark on <morphemes>: without that, it would import the link as approved.
  if (isGuess && word.origin !== 'model') return [[], []];
  const { citationForm, homograph, category } = morph.lexeme ?? {};
  // An approved new morph links to the entry that the LIFT export makes for it.
  const headword = citationForm ?? (isGuess || morph.gloss === undefined ? undefined : form);
  return [
    [...item('cf', style.writingSystem, headword), ...item('hn', style.glossLanguage, homograph)],
    item('msa', style.glossLanguage, category),
  ];
}

export function morphNode(flex: FlexMorph, word: Word, style: FlexStyle): XmlNode {
  const [before, after] = linkItems(flex, word, style);
  return node('morph', { type: flex.type }, [
    ...item('txt', style.writingSystem, flex.form),
    ...before,
    ...item('gls', style.glossLanguage, flex.gloss, glossStatus(flex, word)),
    ...after,
  ]);
}

export function morphemesNodes(word: Word, style: FlexStyle): XmlNode[] {
  if (word.morphs.length === 0) return [];
  const morphs = flexMorphs(word, style.marksOnGlosses).map((flex) => morphNode(flex, word, style));
  return [node('morphemes', { analysisStatus: statusOf(word.origin === 'model') }, morphs)];
}

/** FLEx imports the morphs of a new word only if it has a word gloss, so every analysis gets one. */
export function wordGloss(word: Word): string | undefined {
  return word.meaning ?? madeGloss(word);
}

const punctuationNodes = (text: string, style: FlexStyle): XmlNode[] =>
  text ? [node('word', {}, item('punct', style.writingSystem, text))] : [];

/** FLEx keeps punctuation apart from words. Apostrophes and colons may be letters, and stay. */
export function wordNodes(word: Word, style: FlexStyle): XmlNode[] {
  const gloss = wordGloss(word);
  if (isPunctuation(word.form) && (gloss === undefined || isPunctuation(gloss))) {
    return punctuationNodes(word.form, style);
  }
  const inMorphs = word.morphs.map((morph) => morph.form).join('');
  const edge = (pattern: RegExp): string => {
    const found = isPunctuation(word.form) ? '' : (pattern.exec(word.form)?.[0] ?? '');
    return inMorphs.includes(found) ? '' : found;
  };
  const [opening, closing] = [edge(/^[¿¡“«"(]+/), edge(/[.,;!?…”»")]+$/)];
  const isGuess = word.meaning === undefined ? isGuessed(word) : word.meaningOrigin === 'model';
  const form = word.form.slice(opening.length, word.form.length - closing.length);
  return [
    ...punctuationNodes(opening, style),
    node('word', {}, [
      ...item('txt', style.writingSystem, form),
      ...morphemesNodes(word, style),
      ...item('gls', style.glossLanguage, gloss, statusOf(isGuess)),
    ]),
    ...punctuationNodes(closing, style),
  ];
}

function paragraphNode(sentence: Sentence, index: number, style: FlexStyle): XmlNode {
  const phrase = node('phrase', {}, [
    ...item('txt', style.writingSystem, sentence.text),
    ...item('segnum', style.glossLanguage, sentence.id ?? String(index + 1)),
    node(
      'words',
      {},
      sentence.words.flatMap((word) => wordNodes(word, style)),
    ),
    ...item('gls', style.translationLanguage, sentence.translation),
    ...item('note', style.glossLanguage, sentence.unalignedGloss),
  ]);
  return node('paragraph', {}, [node('phrases', {}, [phrase])]);
}

export function writeFlextext(sentences: readonly Sentence[], style: FlexStyle): string {
  const { writingSystem, glossLanguage, translationLanguage } = style;
  const languages = [...new Set([writingSystem, glossLanguage, translationLanguage])].map((lang) =>
    node('language', { lang, vernacular: lang === writingSystem ? 'true' : undefined }),
  );
  const text = node('interlinear-text', {}, [
    node(
      'paragraphs',
      {},
      sentences.map((sentence, i) => paragraphNode(sentence, i, style)),
    ),
    node('languages', {}, languages),
  ]);
  return serializeDocument(node('document', { version: '2' }, [text]));
}
