import type { Sentence, Word } from '../model.js';
import type { LongText } from '../pieces.js';
import { assertSameWordCount } from '../shared/changes.js';
import { hasValues, sameWord } from '../shared/same-word.js';
import { childNamed, node, XmlEditor, type XmlElement } from '../xml/index.js';
import type { ImportOptions } from './entries.js';

import { wordNode } from './nodes.js';
import { itemIn, PhraseReader } from './read.js';
import type { Occurrence } from './repeats.js';
import { reviseWord, type FlexStyle } from './revise.js';
import type { Phrase, Visitor } from './scan.js';
import { asFlexHasIt, textItem, wordNodes } from './write.js';

const isCovered = ({ name, children }: XmlElement): boolean =>
  name === 'item' || name === 'morph' || (name === 'morphemes' && children.length > 0);

/** Writes changed sentences into the phrases of one file, as they go by. */
export class PhraseUpdater implements Visitor {
  readonly editor: XmlEditor;
  count = 0;
  private readonly reader: PhraseReader;
  private hasWritten = false;

  constructor(
    source: LongText,
    private readonly sentences: readonly Sentence[],
    private readonly style: FlexStyle & ImportOptions,
  ) {
    this.editor = new XmlEditor(source);
    this.reader = new PhraseReader(style, true);
  }

  phrase(phrase: Phrase): void {
    const sentence = this.sentences.at(this.count++);
    if (!sentence) return;
    const { editor, style } = this;
    const read = this.reader.sentence(phrase);
    assertSameWordCount(read, sentence);
    if (!read.provisionalWords) {
      phrase.words.forEach((own, i) => this.updateWord(own, read.words[i], sentence.words[i]));
    } else if (sentence.words.some(hasValues)) {
      const nodes = sentence.words.flatMap((word) => wordNodes(word, style));
      const words = childNamed(phrase.element, 'words');
      if (words) editor.append(words, nodes);
      else editor.append(phrase.element, [node('words', {}, nodes)]);
      this.hasWritten = true;
    }
    if (sentence.text !== read.text)
      this.setItem(phrase, 'txt', style.writingSystem, sentence.text);
    if (sentence.translation !== read.translation)
      this.setItem(phrase, 'gls', style.translationLanguage, sentence.translation);
  }

  /** FLEx offers to add a language to the project only if the text lists it. */
  languages(list: XmlElement): void {
    const lang = this.style.glossLanguage;
    if (this.hasWritten && !list.children.some(({ attributes }) => attributes.lang === lang))
      this.editor.append(list, [node('language', { lang })]);
    this.hasWritten = false;
  }

  private updateWord(occurrence: Occurrence, read: Word, given: Word): void {
    if (sameWord(read, given)) return;
    const word = asFlexHasIt(given, this.style);
    if (word !== given && sameWord(read, word)) return;
    const flex = occurrence.items();
    if (!flex.element) return;
    // Reading puts infixes after their hosts.
    if (flex.morphs.some(({ type }) => type === 'infix')) this.reader.word(flex);
    const revised = reviseWord({ flex, read }, word, this.style);
    this.editor.revise(flex.element, wordNode(revised, flex), isCovered);
    this.hasWritten = true;
  }

  private setItem({ element, items }: Phrase, type: string, lang: string, text = ''): void {
    const existing = itemIn(items, type, lang, type === 'txt')?.element;
    if (existing) this.editor.setText(existing, text);
    else if (type === 'txt') this.editor.prepend(element, textItem(type, lang, text));
    else this.editor.append(element, textItem(type, lang, text));
  }
}
