import { isGuessed } from '../guesses.js';

import type { Morph, Sentence, Word } from '../model.js';
import {
  assertSameWordCount,
  isAnalysed,
  sameAnalysis,
  sameSegmentation,
} from '../shared/changes.js';
import { guessMark } from '../shared/guess-marks.js';
import { splitMarks, withMarks } from '../shared/marks.js';
import type { XmlEditor } from '../xml/editor.js';
import { childNamed, type XmlElement } from '../xml/index.js';
import { node } from '../xml/serialize.js';
import { fittedTo, flexMorphs, madeGloss, type FlexMorph } from './entries.js';
import { anyText, isGuess, itemIn, itemsOf, morphsOf, textOf, wordsOf } from './items.js';
import { readPhrase } from './read.js';
import {
  glossStatus,
  item,
  linkItems,
  morphemesNodes,
  morphNode,
  statusOf,
  wordGloss,
  wordNodes,
} from './write.js';
import type { FlexStyle } from './write.js';

/** Writes changed words into the phrases of one file. */
export class PhraseUpdater {
  constructor(
    private readonly editor: XmlEditor,
    private readonly style: FlexStyle,
  ) {}

  update(phrase: XmlElement, sentence: Sentence): void {
    const read = readPhrase(phrase, this.style);
    assertSameWordCount(read, sentence);
    if (!read.provisionalWords) {
      wordsOf(phrase).forEach((word, i) => this.updateWord(word, read.words[i], sentence.words[i]));
    } else if (sentence.words.some(isAnalysed)) {
      const nodes = sentence.words.flatMap((word) => wordNodes(word, this.style));
      const words = childNamed(phrase, 'words');
      if (words) this.editor.append(words, nodes);
      else this.editor.append(phrase, [node('words', {}, nodes)]);
    }
  }

  private updateWord(element: XmlElement, before: Word, after: Word): void {
    const isSame = sameAnalysis(before, after) && guessMark(before) === guessMark(after);
    if (isSame && before.meaning === after.meaning) return;
    if (itemsOf(element, 'punct').length > 0) return;
    const morphemes = childNamed(element, 'morphemes');
    if (!morphemes) {
      const spelling = itemsOf(element, 'txt').at(-1);
      const nodes = morphemesNodes(after, this.style);
      if (spelling) this.editor.insertAfter(spelling, nodes);
      else this.editor.append(element, nodes);
    } else if (after.morphs.length === 0) {
      if (before.morphs.length > 0) this.editor.remove(morphemes);
    } else if (!isSame) this.updateMorphs(element, morphemes, before, after);
    this.updateWordGloss(element, before, after);
  }

  private updateMorphs(word: XmlElement, morphemes: XmlElement, before: Word, after: Word): void {
    if (isGuess(morphemes) !== (after.origin === 'model')) {
      this.editor.setAttribute(morphemes, 'analysisStatus', statusOf(after.origin === 'model'));
    }
    const elements = morphsOf(word);
    const morphs = flexMorphs(after, this.style.marksOnGlosses);
    // Morphs that a new segmentation leaves alone, at either end, keep what the file has for them.
    const matches = (i: number): boolean => before.morphs.at(i)?.form === after.morphs.at(i)?.form;
    const shared = Math.min(elements.length, morphs.length);
    let [head, tail] = [0, 0];
    const isRemarked =
      elements.length === morphs.length &&
      !sameSegmentation(before, after) &&
      morphs.every((_, i) => matches(i));
    while (!isRemarked && head < shared && matches(head)) head++;
    while (!isRemarked && head + tail < shared && matches(-1 - tail)) tail++;

    for (let i = -tail; i < head; i++) {
      const at = <T>(list: readonly T[]): T => list[(i + list.length) % list.length];
      this.updateMorph(at(elements), at(before.morphs), at(morphs), after);
    }
    for (const element of elements.slice(head, elements.length - tail)) this.editor.remove(element);
    const added = morphs
      .slice(head, morphs.length - tail)
      .map((flex) => morphNode(flex, after, this.style));
    if (head > 0) this.editor.insertAfter(elements[head - 1], added);
    else this.editor.prepend(morphemes, added);
  }

  private updateMorph(element: XmlElement, before: Morph, after: FlexMorph, word: Word): void {
    const { editor, style } = this;
    const written = anyText(element, 'txt', style.writingSystem);
    const isOwnEntry = after.morph.lexeme?.citationForm === before.lexeme?.citationForm;
    const flex = isOwnEntry && before.lexeme ? after : fittedTo(written, after);
    const existing = itemIn(element, 'gls', style.glossLanguage);
    const isReglossed = before.gloss !== flex.morph.gloss;
    const needsStatus =
      isGuess(existing) || flex.morph.origin === 'model' || word.origin === 'model';
    const links = ['cf', 'hn', 'msa'].flatMap((type) => itemsOf(element, type));
    const { citationForm, homograph } = flex.morph.lexeme ?? {};
    // A link that came with a rejected guess, or that names another entry, goes with the old gloss.
    const isRelinked =
      isReglossed &&
      before.gloss !== undefined &&
      (citationForm === undefined
        ? before.origin === 'model'
        : citationForm !== before.lexeme?.citationForm || homograph !== before.lexeme.homograph);
    if (isRelinked) for (const link of links) editor.remove(link);
    const isApproved = before.origin === 'model' && flex.morph.origin !== 'model';
    const lacksLink =
      isRelinked || ((isReglossed || isApproved) && itemsOf(element, 'cf').length === 0);
    const [entry, category] = lacksLink
      ? linkItems({ ...flex, form: written }, word, style)
      : [[], []];
    const keepsCategory = !isRelinked && itemsOf(element, 'msa').length > 0;

    const { gloss = '' } = flex.morph;
    const isSpelt = flex.gloss === flex.morph.lexeme?.gloss || !gloss;
    const text = isSpelt
      ? flex.gloss
      : style.marksOnGlosses
        ? withMarks(splitMarks(written), gloss)
        : gloss;
    const status = glossStatus(flex, word);
    const spelling = itemsOf(element, 'txt').at(-1);
    if (spelling) editor.insertAfter(spelling, entry);
    if (!existing) {
      const anchor = element.children.findLast((child) => child.attributes.type !== 'msa');
      const nodes = item('gls', style.glossLanguage, text, status);
      if (anchor) editor.insertAfter(anchor, nodes);
      else editor.append(element, nodes);
    } else if (!text) {
      if (isReglossed) editor.remove(existing);
    } else {
      if (isReglossed) editor.setText(existing, text);
      if (needsStatus) editor.setAttribute(existing, 'analysisStatus', status);
    }
    if (!keepsCategory) editor.append(element, category);
  }

  private updateWordGloss(element: XmlElement, before: Word, after: Word): void {
    const existing = itemIn(element, 'gls', this.style.glossLanguage);
    const isNew = after.meaning !== undefined && after.meaning !== before.meaning;
    const wasMade = textOf(existing) === madeGloss(before);
    // A person's word gloss changes only when a person changes it, or the glosses that it repeats.
    if (textOf(existing) && !isGuess(existing)) {
      if (isGuessed(after) || !(isNew || (wasMade && before.morphs.length > 0))) return;
      if (!isNew && madeGloss(after) === undefined) return;
    }
    // Adding a gloss to a person's morphs adds no word gloss, unless FLEx is to import it.
    if (!existing && before.morphs.length > 0 && isGuessed(after) && !isNew) return;
    const isStale = !isNew && !sameAnalysis(before, after);
    const text = isStale ? madeGloss(after) : wordGloss(after);
    const status = statusOf(isGuessed(after));
    if (!existing) {
      const anchor = childNamed(element, 'morphemes') ?? itemsOf(element, 'txt').at(-1);
      const nodes = item('gls', this.style.glossLanguage, text, status);
      if (anchor) this.editor.insertAfter(anchor, nodes);
    } else if (text === undefined) {
      if (textOf(existing)) this.editor.remove(existing);
    } else {
      if (text !== textOf(existing)) this.editor.setText(existing, text);
      this.editor.setAttribute(existing, 'analysisStatus', status);
    }
  }
}
