import { splitAtSpaces } from '../labels.js';
import { GAP } from '../leipzig.js';
import type { Languages, Sentence, Word } from '../model.js';
import { revisedTiers } from '../shared/analysis-lines.js';
import { slotsOf, type Slot } from '../shared/cells.js';
import { assertSameWordCount, sameSegmentation } from '../shared/changes.js';
import { SYNTHETIC } from '../shared/guess-notes.js';
import { isLineKey, missingLines, tokenOf } from '../shared/other-lines.js';
import { noteFor, pairWords } from '../shared/read-back.js';
import { hasValues, sameWord } from '../shared/same-word.js';
import type { EafEditor } from './editor.js';
import type { Annotation, Tier } from './graph.js';
import type { Layout } from './layout.js';
import type { Key } from './names.js';
import { isOfMorphs, isWholeWord, type TierWord } from './read-word.js';
import {
  lineOn,
  linesOf,
  readSentence,
  readUnmarked,
  UNGRAMMATICAL,
  type TierSentence,
  type Utterance,
} from './read.js';
import { keptFor, WordWriter } from './update-word.js';

const LANGUAGES: Partial<Record<Key, keyof Languages>> = {
  word: 'text',
  morph: 'text',
  gloss: 'gloss',
  translation: 'translation',
};

const sameDivision = (a: Word, b: Word): boolean =>
  a.gloss === b.gloss &&
  sameSegmentation(a, b) &&
  a.morphs.every(({ infix }, i) => infix?.offset === b.morphs[i].infix?.offset);

const statusOf = ({ synthetic, ungrammatical }: Sentence): string =>
  [synthetic && SYNTHETIC, ungrammatical && UNGRAMMATICAL].filter(Boolean).join(' ');

/** Writes changed sentences into one speaker's tiers. */
export class TierUpdater {
  private readonly writer: WordWriter;
  private languages: Languages = {};

  constructor(
    private readonly editor: EafEditor,
    private readonly layout: Layout,
    private readonly layouts: readonly Layout[],
  ) {
    this.writer = new WordWriter(editor, layout, (key) => this.tier(key));
  }

  update(utterance: Utterance, sentence: Sentence): void {
    const { annotation } = utterance;
    const { writer, layout } = this;
    const read = readSentence(utterance);
    const before = read.sentence;
    assertSameWordCount(before, sentence);
    this.languages = sentence.languages ?? {};
    if (sentence.text.trim() && sentence.text.trim() !== before.text)
      writer.set(annotation, 'text', sentence.text);
    if (sentence.translation !== before.translation)
      writer.set(annotation, 'translation', sentence.translation);
    if (statusOf(sentence) !== statusOf(before))
      writer.set(annotation, 'status', statusOf(sentence));
    if (layout.shape !== 'lines' && sentence.unalignedGloss !== before.unalignedGloss)
      writer.set(annotation, 'unaligned', sentence.unalignedGloss);
    const { words } = sentence;
    if (
      words.length === before.words.length &&
      words.every((word, i) => sameWord(word, before.words[i]))
    )
      return;
    if (layout.shape === 'lines') this.updateLines(utterance, before, sentence);
    else if (!sentence.provisionalWords || words.some(hasValues))
      this.updateWords(utterance, read, words);
  }

  private tier(key: Key): Tier {
    const languageOf = (own: Key): string | undefined =>
      LANGUAGES[own] && this.languages[LANGUAGES[own]];
    return (
      this.layout.tiers.get(key) ??
      this.editor.newTiers.tierFor(key, this.layout, this.layouts, languageOf)
    );
  }

  private updateLines(utterance: Utterance, before: Sentence, sentence: Sentence): void {
    const { annotation } = utterance;
    const { writer, layout } = this;
    const { segmentation, gloss } = revisedTiers(linesOf(utterance), before, sentence);
    if (segmentation !== lineOn(utterance, 'morph')) writer.set(annotation, 'morph', segmentation);
    if (gloss !== lineOn(utterance, 'gloss')) writer.set(annotation, 'gloss', gloss);
    const pairs = pairWords(readUnmarked(utterance).sentence.words, sentence.words);
    const present = [...layout.tiers.keys()].filter(isLineKey);
    const keys = [...present, ...missingLines(sentence.words, present)];
    for (const key of keys) {
      const lineOf = (words: readonly (Word | undefined)[]): string => {
        const tokens = words.map((word) => word && tokenOf(word, key, keys));
        return tokens.some(Boolean)
          ? tokens.map((token) => splitAtSpaces(token ?? GAP).join('.')).join(' ')
          : '';
      };
      // A line that does not align was not read, and so is not written over.
      const isUnread = lineOf(before.words) === '' && /[^*\s]/.test(lineOn(utterance, key));
      if (!isUnread && lineOf(pairs) !== lineOf(before.words))
        writer.set(annotation, key, lineOf(pairs));
    }
    writer.set(
      annotation,
      'guess',
      noteFor(readUnmarked(utterance).sentence.words, { words: sentence.words }),
    );
  }

  private updateWords(utterance: Utterance, read: TierSentence, words: readonly Word[]): void {
    const isRecut =
      read.words.length === 0 ||
      (this.layout.items === 'morphs' &&
        words.some((word, i) => !sameDivision(word, read.words[i].word)));
    const isChanged = (i: number): boolean => isRecut || !sameWord(words[i], read.words[i].word);
    if (isRecut) this.recut(utterance.annotation, read.words, words);
    else words.forEach((word, i) => isChanged(i) && this.updateWord(read.words[i], word));
    const written = readUnmarked(utterance).words;
    const pairs = pairWords(
      written.map(({ word }) => word),
      words,
    );
    written.forEach(
      (own, i) =>
        (written.length !== words.length || isChanged(i)) && this.writer.mark(own, pairs[i]),
    );
  }

  /** The cells of a word on the word tier. */
  private itemsOf(word: Word): Slot[] {
    const slots = this.layout.items ? slotsOf(word, this.layout.style) : [];
    return slots.length > 0 ? slots : [{ form: word.form, places: [...word.morphs.keys()] }];
  }

  /** Gives a sentence its annotations on the word tier, or another number of them. */
  private recut(annotation: Annotation, read: readonly TierWord[], words: readonly Word[]): void {
    const slots = words.map((word, i) =>
      read.length > 0 && sameDivision(word, read[i].word) && splitsAlike(read[i])
        ? read[i].slots
        : this.itemsOf(word),
    );
    const forms = slots.map((own) => own.map(({ form }) => form));
    const kept = forms.flatMap((own, i) => {
      const old = read.at(i)?.heads ?? [];
      return old.length === own.length && sameDivision(words[i], read[i].word)
        ? old
        : keptFor(own, old);
    });
    const items = this.divide(annotation, 'word', forms.flat(), kept);
    let next = 0;
    words.forEach((word, i) => {
      const heads = items.slice(next, (next += slots[i].length));
      if (this.layout.shape === 'items')
        this.writer.writeValues({ word, heads, holders: heads, slots: slots[i] }, undefined);
      else
        this.updateWord(
          { word: { form: word.form, morphs: [] }, heads, holders: [], slots: [] },
          word,
        );
    });
  }

  private updateWord(own: TierWord, word: Word): void {
    const { editor, layout, writer } = this;
    const [head] = own.heads;
    if (!layout.items && word.form !== own.word.form) editor.setValue(head, word.form);
    if (sameDivision(own.word, word)) return writer.writeValues({ ...own, word }, own.word);
    if (layout.shape === 'items') {
      const slots = this.itemsOf(word);
      if (!sameSegmentation(own.word, word)) editor.setValue(head, slots[0].form);
      return writer.writeValues({ ...own, word, slots }, undefined);
    }
    const isSame = sameDivision({ ...own.word, gloss: word.gloss }, word);
    const slots = isSame ? own.slots : slotsOf(word, layout.style);
    const forms = slots.map(({ form }) => form);
    const isCorrected = isSame || (layout.style.wholeWords && own.holders.length === forms.length);
    const kept = isCorrected ? own.holders : keptFor(forms, own.holders);
    const holders =
      forms.length + own.holders.length > 0 ? this.divide(head, 'morph', forms, kept) : [];
    writer.writeValues({ word, heads: own.heads, holders, slots }, undefined);
  }

  /** The tiers that pair with these annotations by order are emptied, to be written again. */
  private divide(
    from: Annotation,
    key: 'word' | 'morph',
    forms: string[],
    kept: readonly (Annotation | undefined)[],
  ): Annotation[] {
    const { editor, layout } = this;
    const tier = this.tier(key);
    const parent = editor.ensure(from, tier.parent);
    for (const [own, beside] of layout.tiers) {
      const isBeside =
        beside !== tier &&
        beside.parent === tier.parent &&
        isOfMorphs(own) &&
        !isWholeWord(layout, beside);
      if (isBeside) editor.setChildren(parent, beside, []);
    }
    return editor.setChildren(parent, tier, forms, kept);
  }
}

/** Whether a word's items hold together by their own marks, once its neighbours have marks. */
const splitsAlike = ({ slots }: TierWord): boolean =>
  slots.length === 1 || slots.some(({ form }) => /^[-=~]|[-=~]$/.test(form));
