import { wordWithoutGuesses } from '../guesses.js';
import { isPunctuation } from '../labels.js';
import type { Sentence, Word } from '../model.js';
import type { LongText } from '../pieces.js';
import { SYNTHETIC } from '../shared/guess-notes.js';
import { node, serializeLongDocument, type XmlNode } from '../xml/index.js';
import { forImport, madeGloss, type ImportOptions } from './entries.js';
import { SENTENCE_NOTE, UNALIGNED } from './items.js';
import { itemNode, wordNode } from './nodes.js';
import { reviseWord, type FlexStyle } from './revise.js';

export const textItem = (type: string, lang: string, text: string | undefined): XmlNode[] =>
  text ? [itemNode({ type, lang, text })] : [];

/** A mark has no analysis in FLEx if it is glossed as itself, or by a model. */
export function asFlexHasIt(given: Word, options: ImportOptions): Word {
  if (!isPunctuation(given.form)) return forImport(given, options);
  const word = wordWithoutGuesses(given);
  if (!isPunctuation(madeGloss(word) ?? word.form)) return forImport(word, options);
  const { origin, gloss, ...rest } = word;
  return { ...rest, morphs: [] };
}

function newWord(word: Word, style: FlexStyle): XmlNode {
  const { form, morphs, gloss } = word;
  const type = isPunctuation(form) && morphs.length === 0 && gloss === undefined ? 'punct' : 'txt';
  const items = [{ type, lang: style.writingSystem, text: form, isGuess: false }];
  const existing = { flex: { items, morphs: [], isGuess: false }, read: { form, morphs: [] } };
  return wordNode(reviseWord(existing, word, style));
}

/** FLEx keeps punctuation apart from words. Apostrophes and colons may be letters, and stay. */
export function wordNodes(given: Word, style: FlexStyle & ImportOptions): XmlNode[] {
  const word = asFlexHasIt(given, style);
  const edge = (pattern: RegExp): string => {
    const found = pattern.exec(word.form)?.[0];
    if (!found || isPunctuation(word.form)) return '';
    return word.morphs.some(({ form }) => form.includes(found)) ? '' : found;
  };
  const [opening, closing] = [edge(/^[¿¡“«"(]+/), edge(/(?<![.,;!?…”»")])[.,;!?…”»")]+$/)];
  const form = word.form.slice(opening.length, word.form.length - closing.length);
  const mark = (text: string): XmlNode[] =>
    text ? [newWord({ form: text, morphs: [] }, style)] : [];
  return [...mark(opening), newWord({ ...word, form }, style), ...mark(closing)];
}

function paragraphNode(
  sentence: Sentence,
  index: number,
  style: FlexStyle & ImportOptions,
): XmlNode {
  const { speaker, time, unalignedGloss } = sentence;
  const notes = [
    unalignedGloss && UNALIGNED + unalignedGloss,
    sentence.synthetic && SYNTHETIC,
    sentence.ungrammatical && 'ungrammatical',
  ];
  const [start, end] = time ? [time.start, time.end].map((at) => String(Math.round(at))) : [];
  const phrase = node('phrase', { 'begin-time-offset': start, 'end-time-offset': end, speaker }, [
    ...textItem('txt', style.writingSystem, sentence.text),
    ...textItem('segnum', style.glossLanguage, sentence.id ?? String(index + 1)),
    node(
      'words',
      {},
      sentence.words.flatMap((word) => wordNodes(word, style)),
    ),
    ...textItem('gls', style.translationLanguage, sentence.translation),
    ...notes.flatMap((note) =>
      note ? textItem('note', style.glossLanguage, SENTENCE_NOTE + note) : [],
    ),
  ]);
  return node('paragraph', {}, [node('phrases', {}, [phrase])]);
}

/** Runs of sentences with one title. */
function textsOf(sentences: readonly Sentence[]): Sentence[][] {
  const texts: Sentence[][] = [[]];
  sentences.forEach((sentence, i) => {
    if (i > 0 && sentence.metadata?.title !== sentences[i - 1].metadata?.title) texts.push([]);
    texts[texts.length - 1].push(sentence);
  });
  return texts;
}

export function writeFlextext(
  sentences: readonly Sentence[],
  style: FlexStyle & ImportOptions,
): LongText {
  const { writingSystem, glossLanguage, translationLanguage, categoryLanguage } = style;
  const languages = [
    ...new Set([writingSystem, glossLanguage, translationLanguage, categoryLanguage]),
  ].map((lang) =>
    node('language', { lang, vernacular: lang === writingSystem ? 'true' : undefined }),
  );
  function* paragraphs(text: readonly Sentence[]): Generator<XmlNode> {
    for (const [i, sentence] of text.entries()) yield paragraphNode(sentence, i, style);
  }
  const texts = textsOf(sentences).map((text) =>
    node('interlinear-text', {}, [
      ...textItem('title', writingSystem, text.at(0)?.metadata?.title),
      node('paragraphs', {}, paragraphs(text)),
      node('languages', {}, languages),
    ]),
  );
  return serializeLongDocument(node('document', { version: '2' }, texts));
}
