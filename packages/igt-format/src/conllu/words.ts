import type { Row } from '@glosskit/conllu';
import { formatGloss, formatSegmentation, GAP } from '../leipzig.js';
import type { Lines, Morph, Word } from '../model.js';
import { applyGuessMark } from '../shared/apply-marks.js';
import { analysisChecksum, guessMark } from '../shared/guess-marks.js';
import { marksMeaning, parseMark } from '../shared/guess-marks.js';
import { unsegmentedWord, wordOfItems } from '../shared/items.js';
import { splitMarks, withMarks } from '../shared/marks.js';
import { asWritten, GUESS_KEY, keyOfLine, lineOfKey, MEANING_KEY, MORPH_POS_KEY } from './misc.js';
import { shielded, unshielded, valuesOf, withValue, type Keys } from './misc.js';

const UNIVERSAL_TAG =
  /^(ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X)$/;

/** Stands in for a hyphen within a value while morphs are divided, since typeset dashes divide too. */
const hidden = (text: string): string => text.replaceAll('\u2011', '\uE001');
const shown = (text: string): string => text.replaceAll('\uE001', '-');

const cellOf = (cell = '_'): string | undefined => (cell.trim() === '_' ? undefined : cell.trim());

/** Whether a gloss has the boundaries of a segmentation, and so is that of its morphs. */
function dividesAlike(segmentation: string, gloss = ''): boolean {
  const [own, others] = [segmentation, gloss].map((text) => text.replace(/[^-=]/g, ''));
  return own !== '' && own === others;
}

function segmentedWord(form: string, segmentation: string, gloss: string | undefined): Word {
  const item = { form: hidden(segmentation), gloss: gloss && hidden(gloss) };
  const word = wordOfItems([item], 'words');
  word.form = form;
  if (!item.form.includes('\uE001') && !item.gloss?.includes('\uE001')) return word;
  if (word.gloss !== undefined) word.gloss = shown(word.gloss);
  for (const morph of word.morphs) {
    morph.form = shown(morph.form);
    if (morph.gloss !== undefined) morph.gloss = shown(morph.gloss);
  }
  return word;
}

function readMorphLine(
  { morphs }: Word,
  line: string,
  put: (morph: Morph, value: string) => void,
): void {
  const values = line.split('-');
  if (values.length !== morphs.length) return;
  morphs.forEach((morph, i) => {
    if (values[i] !== '' && values[i] !== GAP) put(morph, unshielded(values[i]));
  });
}

function readOtherLines(word: Word, values: Map<string, string>, keys: Keys): void {
  const put = (owner: { lines?: Lines }, name: string, value: string): void => {
    owner.lines = { ...owner.lines, [name]: { value } };
  };
  for (const [key, text] of values) {
    if (key === keys.gloss || key === keys.segmentation || key === keys.morphGloss) continue;
    const line = lineOfKey(key, keys);
    if (key === MORPH_POS_KEY)
      readMorphLine(word, text, (own, value) => (own.partOfSpeech = value));
    else if (line?.level === 'Word') put(word, line.name, text);
    else if (line) readMorphLine(word, text, (morph, value) => put(morph, line.name, value));
  }
}

export function readWord(row: Row, keys: Keys): Word {
  const form = row.FORM ?? '';
  const values = valuesOf(row, keys);
  const [segmentation, gloss] = [values.get(keys.segmentation), values.get(keys.gloss)];
  const morphGloss = values.get(keys.morphGloss);
  const mark = values.get(GUESS_KEY) ?? '';
  let word = unsegmentedWord(form, morphGloss ?? gloss);
  if (segmentation) {
    const isWhole =
      !/[-=~<]/.test(splitMarks(segmentation).bare) || dividesAlike(segmentation, gloss);
    word = segmentedWord(form, segmentation, morphGloss ?? (isWhole ? gloss : undefined));
    // A person who corrects a guess in `MGloss=` may leave its copy in `Gloss=`.
    const isCopy = (): boolean =>
      gloss === (morphGloss ?? (isWhole ? gloss : undefined)) ||
      parseMark(mark)?.checksum === analysisChecksum(segmentedWord(form, segmentation, gloss));
    const isMeaning = (): boolean =>
      gloss !== withMarks(splitMarks(segmentation), formatGloss(word)) &&
      gloss !== formatGloss(word);
    if (gloss && !isCopy() && isMeaning()) word.meaning = gloss;
  }
  const meaning = values.get(MEANING_KEY);
  if (meaning) word.meaning = meaning;
  const partOfSpeech = cellOf(row.UPOS) ?? cellOf(row.XPOS);
  if (partOfSpeech) word.partOfSpeech = partOfSpeech;
  readOtherLines(word, values, keys);
  applyGuessMark(word, mark);
  if (word.meaning !== undefined && marksMeaning(mark)) word.meaningOrigin = 'model';
  return word;
}

function morphLine({ morphs }: Word, valueOf: (morph: Morph) => string | undefined): string {
  const values = morphs.map((morph) => shielded(valueOf(morph) ?? GAP));
  return values.every((value) => value === GAP) ? '' : asWritten(values.join('-'));
}

/** The MISC values that say what the word holds. */
function miscOf(word: Word, keys: Keys, keepsSegmentation: boolean): Map<string, string> {
  const marks = splitMarks(word.form);
  const morphs = word.morphs.map(({ form, boundary, gloss, infix }) => ({
    form: shielded(form),
    boundary,
    gloss: gloss && shielded(gloss),
    infix,
  }));
  const joined = word.gloss ?? asWritten(formatGloss({ morphs }));
  const gloss = joined === GAP ? '' : withMarks(marks, joined);
  const [only] = word.morphs.length === 1 ? word.morphs : [];
  const isPlain =
    word.morphs.length === 0 ||
    (only?.form === marks.bare && !!only.gloss && !keepsSegmentation && !word.meaning);
  const values = new Map<string, string>();
  if (isPlain) values.set(keys.gloss, only ? unshielded(gloss) : gloss);
  else {
    values.set(keys.segmentation, withMarks(marks, asWritten(formatSegmentation(morphs))));
    values.set(keys.morphGloss, gloss).set(keys.gloss, gloss);
  }
  if (word.meaning) {
    const looksLikeGlosses = dividesAlike(values.get(keys.segmentation) ?? '', word.meaning);
    const isClear =
      !isPlain && (gloss !== '' || !(only || looksLikeGlosses)) && word.meaning !== joined;
    values.set(isClear ? keys.gloss : MEANING_KEY, word.meaning);
  }
  values.set(
    MORPH_POS_KEY,
    morphLine(word, (morph) => morph.partOfSpeech),
  );
  for (const [name, { value }] of Object.entries(word.lines ?? {}))
    values.set(keyOfLine('Word', name, keys), value);
  for (const name of new Set(word.morphs.flatMap(({ lines }) => Object.keys(lines ?? {}))))
    values.set(
      keyOfLine('Morph', name, keys),
      morphLine(word, ({ lines }) => lines?.[name]?.value),
    );
  const isLinked = word.morphs.some(({ lexeme }) => lexeme);
  const held = isLinked
    ? { ...word, morphs: word.morphs.map(({ lexeme, ...morph }) => morph) }
    : word;
  return values.set(GUESS_KEY, guessMark(held));
}

function withPartOfSpeech(row: Row, before: Word, { partOfSpeech }: Word): Row {
  // A treebank's tags are never taken away, though a caller's new word may lack them.
  const isKept = partOfSpeech === undefined && before.partOfSpeechOrigin !== 'model';
  if (isKept || partOfSpeech === before.partOfSpeech) return row;
  const cell = partOfSpeech?.replace(/\s+/g, '_') ?? '_';
  const isUniversal = cellOf(row.UPOS) !== undefined || UNIVERSAL_TAG.test(cell);
  return isUniversal ? { ...row, UPOS: cell } : { ...row, XPOS: cell };
}

/** Changes only the values of the row that differ from the word's. */
export function revisedRow(row: Row, word: Word, keys: Keys): Row {
  const before = readWord(row, keys);
  const written = valuesOf(row, keys);
  const isSegmented = written.has(keys.segmentation);
  const old = miscOf(before, keys, isSegmented);
  const fresh = miscOf({ ...word, form: before.form }, keys, isSegmented);
  let revised = withPartOfSpeech(row, before, word);
  for (const key of new Set([...old.keys(), ...fresh.keys()])) {
    const [was = '', value = ''] = [old.get(key), fresh.get(key)];
    if (was === value) continue;
    // A clitic's value repeats the mark of its form only if it did before.
    const isBare = written.get(key) !== was && written.get(key) === splitMarks(was).bare;
    revised = withValue(revised, key, isBare ? splitMarks(value).bare : value);
  }
  return revised;
}
