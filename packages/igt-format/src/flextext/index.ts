import { assertSameSentenceCount, type Corpus, type Format } from '../format.js';
import type { Sentence } from '../model.js';

import { XmlEditor } from '../xml/editor.js';
import { childrenNamed, parseXml, rootName, type XmlElement } from '../xml/index.js';
import { forImport, hasMarksOnGlosses, type ImportOptions } from './entries.js';
import { anyText, phrasesOf } from './items.js';
import { chooseLanguages, type Languages } from './languages.js';
import { readPhrase } from './read.js';
import { PhraseUpdater } from './update.js';
import { writeFlextext } from './write.js';

export interface FlextextOptions extends Partial<Languages>, ImportOptions {}

function textsOf(source: string): XmlElement[] {
  return childrenNamed(
    parseXml(source, { root: { name: 'document', kind: 'a FLExText file' } }),
    'interlinear-text',
  );
}

function read(source: string, options: FlextextOptions = {}): Corpus {
  const texts = textsOf(source);
  const { languages, skipped } = chooseLanguages(texts, options);
  const sentences = texts.flatMap((text) => {
    const title = anyText(text, 'title', languages.writingSystem);
    return phrasesOf(text).map((phrase) => {
      const sentence = readPhrase(phrase, languages);
      return title ? { ...sentence, metadata: { title } } : sentence;
    });
  });
  return { sentences, problems: [], choices: { ...languages }, skipped };
}

function prepared(sentence: Sentence, options: ImportOptions): Sentence {
  return { ...sentence, words: sentence.words.map((word) => forImport(word, options)) };
}

function write(sentences: readonly Sentence[], options: FlextextOptions = {}): string {
  const { writingSystem = 'und', glossLanguage = 'en' } = options;
  const { translationLanguage = glossLanguage } = options;
  const style = {
    writingSystem,
    glossLanguage,
    translationLanguage,
    marksOnGlosses: hasMarksOnGlosses(sentences),
  };
  return writeFlextext(
    sentences.map((sentence) => prepared(sentence, options)),
    style,
  );
}

function update(
  source: string,
  sentences: readonly Sentence[],
  options: FlextextOptions = {},
): string {
  const texts = textsOf(source);
  const phrases = texts.flatMap(phrasesOf);
  assertSameSentenceCount(phrases.length, sentences.length);
  const { languages } = chooseLanguages(texts, options);
  const editor = new XmlEditor(source);
  const marksOnGlosses = hasMarksOnGlosses(sentences);
  const updater = new PhraseUpdater(editor, { ...languages, marksOnGlosses });
  phrases.forEach((phrase, i) => updater.update(phrase, prepared(sentences[i], options)));
  return editor.finish();
}

/** FieldWorks Language Explorer's interlinear XML. Guesses have `analysisStatus="guess"`. */
export const flextext: Format<FlextextOptions> = {
  name: 'flextext',
  detect: (source) => rootName(source) === 'document',
  read,
  write,
  update,
};
