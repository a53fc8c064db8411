// Puts a word of the data model into FLEx's items. What has not changed keeps the items it had.
import { wordWithoutGuesses } from '../guesses.js';
import { isPunctuation } from '../labels.js';
import { UNKNOWN_GLOSS, type Morph, type Word } from '../model.js';
import { sameSegmentation } from '../shared/changes.js';
import { withMarks } from '../shared/marks.js';
import {
  fittedTo,
  madeGloss,
  spellGloss,
  spellingOf,
  spellMorphs,
  writtenForm,
  type Spelling,
} from './entries.js';
import { INFIX_AT } from './infixes.js';
import { ItemList } from './item-list.js';
import {
  allItems,
  checksumToken,
  LOOSE_GLOSS,
  MADE_GLOSS,
  MAIN_LANGUAGE,
  NEW_ENTRY,
  NOTE,
  noteTokens,
  type FlexMorph,
  type FlexWord,
} from './items.js';
import type { FileLanguages } from './languages.js';

export interface FlexStyle extends FileLanguages {
  marksOnGlosses: boolean;
}

/** What a file has, and how that was read. */
export interface Existing<Flex, Read> {
  flex: Flex;
  read: Read;
}

const NO_MORPH: Existing<FlexMorph, Morph> = {
  flex: { items: [] },
  read: { form: '', boundary: '' },
};

const isModels = (origin?: string): boolean => origin === 'model';
const linkOf = ({ lexeme, lexemeOrigin }: Morph): string =>
  lexeme?.citationForm
    ? [lexeme.citationForm, lexeme.homograph, isModels(lexemeOrigin)].join('\n')
    : '';

/** FLEx compares these with its lexicon, which is in NFD, and does not normalise them. */
function setSense(
  list: ItemList,
  morph: Morph,
  old: Morph,
  spelling: Spelling,
  word: Word,
  style: FlexStyle,
): boolean {
  const { gloss, lexeme } = morph;
  const [isGuess, isLinkGuessed] = [morph.origin, morph.lexemeOrigin].map(isModels);
  const isOwn = !isGuess && !isModels(word.origin) && !isPunctuation(morph.form);
  const isNewEntry = !lexeme?.citationForm && isOwn && !!gloss && gloss !== UNKNOWN_GLOSS;
  const headword = isNewEntry ? writtenForm(spelling) : lexeme?.citationForm;
  const spelt = (text?: string): string | undefined => (headword ? text?.normalize('NFD') : text);
  // A gloss that a person extends is no inflected variant.
  const isExtended =
    old.gloss !== undefined && linkOf(old) === linkOf(morph) && old.gloss !== gloss;
  const glossed = isExtended && !list.get('glsAppend') ? { ...morph, lexeme: undefined } : morph;
  const { sense, prepend, append } = spellGloss(glossed, spelling, style.marksOnGlosses);
  if (old.lexeme?.citationForm !== lexeme?.citationForm) list.set('variantTypes');
  list.set('cf', spelt(headword), !isNewEntry && isLinkGuessed);
  list.set('hn', lexeme?.homograph, isLinkGuessed);
  // A guessed link is no reason to respell a person's gloss.
  if (isLinkGuessed && !isNewEntry && isOwn && old.gloss === gloss && !isModels(old.origin))
    return false;
  list.set('glsPrepend', prepend, isGuess);
  list.set('gls', spelt(sense), isGuess);
  list.set('glsAppend', append, isGuess);
  if (old.gloss === undefined || isModels(old.origin))
    list.set('txt', spelt(list.get('txt')?.text), isModels(word.origin));
  return isNewEntry;
}

/** `msa` is both the entry's category and the part of speech. Where those differ, each has an item. */
function setCategory(list: ItemList, morph: Morph): void {
  const { partOfSpeech, lexeme } = morph;
  const [isGuess, isLinkGuessed] = [morph.partOfSpeechOrigin, morph.lexemeOrigin].map(isModels);
  const category = lexeme?.category;
  const keepsOwn = partOfSpeech !== undefined && !isGuess && isLinkGuessed;
  const isOne = !category || keepsOwn || (category === partOfSpeech && isGuess === isLinkGuessed);
  if (isOne) list.set('msa', partOfSpeech, isGuess);
  else list.set('msa', category, isLinkGuessed);
  list.set('pos', isOne ? undefined : partOfSpeech, isGuess);
}

function reviseMorph(
  { flex, read }: Existing<FlexMorph, Morph>,
  given: Morph,
  respelling: Spelling | undefined,
  word: Word,
  style: FlexStyle,
): FlexMorph {
  const list = new ItemList(flex.items, style);
  const written = list.get('txt')?.text;
  const spelling = respelling ?? spellingOf(written || list.get('cf')?.text || '', flex.type);
  const morph = respelling || linkOf(read) === linkOf(given) ? given : fittedTo(spelling, given);
  const isKept =
    !respelling || written?.normalize('NFC') === writtenForm(spelling).normalize('NFC');
  list.set('txt', isKept ? written : writtenForm(spelling), isModels(word.origin));
  const isSameSense =
    read.gloss === morph.gloss &&
    isModels(read.origin) === isModels(morph.origin) &&
    linkOf(read) === linkOf(morph) &&
    isKept;
  const tokens = noteTokens(flex.items).filter((token) =>
    token === NEW_ENTRY ? isSameSense : !respelling,
  );
  if (!isSameSense && setSense(list, morph, read, spelling, word, style)) tokens.push(NEW_ENTRY);
  if (respelling && morph.boundary === '<>') {
    const host = word.morphs.findLast(
      ({ boundary }, i) => boundary !== '<>' && i < word.morphs.indexOf(given),
    );
    tokens.push(INFIX_AT + String(morph.infix?.offset ?? host?.form.length ?? 0));
  }
  setCategory(list, morph);
  list.setLines(read.lines, morph.lines, (text) =>
    text && style.marksOnGlosses && spelling.type?.endsWith('fix')
      ? withMarks(spelling, text)
      : text,
  );
  list.set(NOTE, tokens.join(' '), isModels(word.origin));
  return { type: isKept ? flex.type : spelling.type, items: list.items, element: flex.element };
}

function reviseMorphs(
  { flex, read }: Existing<FlexWord, Word>,
  word: Word,
  style: FlexStyle,
): FlexMorph[] {
  const isSame =
    sameSegmentation(read, word) &&
    read.morphs.every(({ infix }, i) => infix?.offset === word.morphs[i].infix?.offset);
  const spellings = isSame ? [] : spellMorphs(word.morphs);
  // A morph that a new segmentation leaves alone keeps what the file has for it.
  let next = 0;
  return word.morphs.map((morph, i) => {
    const at = isSame
      ? i
      : read.morphs.findIndex(({ form }, j) => j >= next && form === morph.form);
    if (at >= 0) next = at + 1;
    const existing = at < 0 ? NO_MORPH : { flex: flex.morphs[at], read: read.morphs[at] };
    return reviseMorph(existing, morph, spellings.at(i), word, style);
  });
}

export function reviseWord(
  existing: Existing<FlexWord, Word>,
  word: Word,
  style: FlexStyle,
): FlexWord {
  const { flex, read } = existing;
  const list = new ItemList(flex.items, style);
  const isGuess = word.morphs.length > 0 && isModels(word.origin);
  const morphs = reviseMorphs(existing, word, style);
  const revised = { items: list.items, morphs, isGuess, element: flex.element };
  if (word.form !== read.form) list.set(list.get('punct') ? 'punct' : 'txt', word.form);
  list.set(LOOSE_GLOSS, word.gloss);
  list.setLines(read.lines, word.lines);
  list.set('pos', word.partOfSpeech, isModels(word.partOfSpeechOrigin));
  // FLEx imports the morphs of a new word only if it has a word gloss.
  const isOwn = !isGuess && !word.morphs.some(({ origin }) => isModels(origin));
  const wasMade = noteTokens(flex.items).includes(MADE_GLOSS);
  const isNew = madeGloss(wordWithoutGuesses(read)) !== madeGloss(word);
  const needsOne = word.meaning === undefined && isOwn && (wasMade || isNew);
  const made = needsOne ? madeGloss(word) : undefined;
  list.set('gls', word.meaning ?? made, !made && isModels(word.meaningOrigin));
  const hasGuess = isGuess || allItems(revised).some((item) => item.isGuess);
  const tokens = [made && MADE_GLOSS, hasGuess && checksumToken(revised)].filter(Boolean);
  const isMixed = (own: FlexWord): boolean =>
    allItems(own).some(({ type, lang }) => type === 'gls' && lang !== style.glossLanguage);
  const needsNote =
    tokens.length === 0 && isMixed(revised) && allItems(flex).every(({ type }) => type !== 'gls');
  list.set(NOTE, needsNote ? MAIN_LANGUAGE : tokens.join(' '));
  return revised;
}
