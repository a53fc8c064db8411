import { splitAtSpaces } from '../labels.js';
import { GAP } from '../leipzig.js';
import type { Morph, Word } from '../model.js';
import { readCells, slotValues, type Slot } from '../shared/cells.js';
import { applyGuessMark } from '../shared/apply-marks.js';
import { parseMark } from '../shared/guess-marks.js';
import { unsegmentedWord, wordOfItems } from '../shared/items.js';
import { splitMarks } from '../shared/marks.js';
import { isLineKey, isMorphLine, setValue, valuesOfMorphs } from '../shared/other-lines.js';
import { descendantsOn, isUnder, valueAt, type Annotation, type Tier } from './graph.js';
import type { Layout } from './layout.js';
import type { Key } from './names.js';
import { anchorOf } from './samples.js';

/** A word, with its annotations on the word tier and those that hold its cells. */
export interface TierWord {
  word: Word;
  heads: Annotation[];
  holders: Annotation[];
  /** The morphs in each holder. */
  slots: Slot[];
}

export const isOfMorphs = (key: Key): boolean =>
  key === 'gloss' || key === 'entry' || key === 'homograph' || isMorphLine(key);

/** Whether a line of the morphs has one value for a whole word, as in `house-PL`. */
export function isWholeWord({ shape, tiers }: Layout, tier: Tier | undefined): boolean {
  const morph = tiers.get('morph');
  return (
    shape === 'morphs' &&
    !!tier &&
    !!morph &&
    !isUnder(tier, morph) &&
    anchorOf(tier) === tiers.get('word')
  );
}

/** Where a line of the morphs has its values, and which morphs each is for. */
export function placesOn(
  own: TierWord,
  layout: Layout,
  tier: Tier | undefined,
): [Annotation, Slot][] {
  if (isWholeWord(layout, tier))
    return [[own.heads[0], { form: '', places: [...own.word.morphs.keys()] }]];
  return own.holders.map((holder, i) => [holder, own.slots[i]]);
}

/** A person may have typed a note beside a mark. */
export function splitMark(value: string): { mark: string; note: string } {
  if (value === '' || parseMark(value)) return { mark: value, note: '' };
  const tokens = splitAtSpaces(value);
  const mark = tokens.find((token) => token.includes('#') && parseMark(token)) ?? '';
  return { mark, note: mark ? value.replace(mark, '').trim() : value };
}

/** A gloss that is not in one cell for each morph. */
function wholeGloss([head]: Annotation[], holders: Annotation[], layout: Layout): string {
  const [morph, tier] = [layout.tiers.get('morph'), layout.tiers.get('gloss')];
  if (!morph || !tier || isUnder(tier, morph)) return '';
  const cells = descendantsOn(head, tier);
  return cells.length === holders.length
    ? ''
    : cells.flatMap(({ value }) => splitMarks(value).bare || []).join('-');
}

function readMorphs(heads: Annotation[], layout: Layout, spelling: string | undefined): TierWord {
  const { shape, items, style, tiers } = layout;
  const [head] = heads;
  const holders = shape === 'morphs' ? descendantsOn(head, tiers.get('morph')) : heads;
  const cells = holders.map((holder) => ({
    form: holder.value,
    gloss: valueAt(holder, tiers.get('gloss')),
  }));
  if (cells.length === 1 && style.wholeWords) {
    const isWhole = shape === 'items' && !items;
    const word = isWhole
      ? unsegmentedWord(head.value, cells[0].gloss)
      : wordOfItems(cells, 'words');
    word.form = shape === 'morphs' ? head.value : (spelling ?? word.form);
    return {
      word,
      heads,
      holders,
      slots: [{ form: cells[0].form, places: [...word.morphs.keys()] }],
    };
  }
  const word = shape === 'morphs' ? { form: head.value, morphs: [] } : wordOfItems(cells, 'morphs');
  word.form = spelling ?? word.form;
  if (shape === 'items' && word.morphs.length === 0)
    return { word, heads, holders, slots: cells.map(({ form }) => ({ form, places: [] })) };
  const { morphs, slots } = readCells(cells, word.form);
  word.morphs = morphs;
  return { word, heads, holders, slots };
}

function setLink(morph: Morph, key: 'entry' | 'homograph', text: string): void {
  morph.lexeme = { ...morph.lexeme, [key === 'entry' ? 'citationForm' : 'homograph']: text };
}

function readLine(own: TierWord, layout: Layout, key: Key, tier: Tier): void {
  const { word, heads } = own;
  if (key === 'spelling') word.form = valueAt(heads[0], tier) || word.form;
  else if (key === 'loose') {
    const gloss = valueAt(heads[0], tier);
    if (gloss) word.gloss = gloss;
  } else if (!isOfMorphs(key)) {
    if (isLineKey(key)) setValue(word, key, valueAt(heads[0], tier));
  } else if (key !== 'gloss') {
    for (const [holder, { form, places }] of placesOn(own, layout, tier)) {
      const text = valueAt(holder, tier);
      const morphs = text ? places.map((place) => word.morphs[place]) : [];
      const isLink = key === 'entry' || key === 'homograph';
      (isLink && morphs.length === 1 ? [text] : slotValues(form, morphs, text)).forEach(
        (value, i) => {
          if (isLineKey(key)) setValue(morphs[i], key, value);
          else if (isLink && value) setLink(morphs[i], key, value);
        },
      );
    }
  }
}

/** Reads the word as if it had no mark. `spelling` is for a file whose items do not spell it. */
export function readWord(heads: Annotation[], layout: Layout, spelling?: string): TierWord {
  const own = readMorphs(heads, layout, spelling);
  const { word } = own;
  const gloss = wholeGloss(heads, own.holders, layout);
  const glosses = gloss ? valuesOfMorphs(word.morphs, gloss) : [];
  if (!glosses) word.gloss = gloss;
  glosses?.forEach((value, i) => {
    if (value && value !== GAP) word.morphs[i].gloss = value;
  });
  for (const [key, tier] of layout.tiers) readLine(own, layout, key, tier);
  for (const { lexeme, partOfSpeech } of word.morphs)
    if (lexeme?.citationForm && partOfSpeech) lexeme.category = partOfSpeech;
  return own;
}

export function applyMarkOf({ word, heads }: TierWord, { tiers }: Layout): void {
  const { mark } = splitMark(valueAt(heads[0], tiers.get('guess')));
  if (!mark) return;
  applyGuessMark(word, mark);
  // The type that a morph's marks show belongs to whoever segmented the word.
  for (const morph of word.morphs.filter(({ lexeme }) => lexeme && !lexeme.citationForm)) {
    if (word.origin === 'model') morph.lexemeOrigin = 'model';
    else if (morph.lexemeOrigin) delete morph.lexemeOrigin;
  }
}
