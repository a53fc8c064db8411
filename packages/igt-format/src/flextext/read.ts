import { isGuessed } from '../guesses.js';
import { splitAtSpaces } from '../labels.js';
import { GAP } from '../leipzig.js';
import type { Lexeme, Lines, Morph, Sentence, Word } from '../model.js';
import { SYNTHETIC } from '../shared/guess-notes.js';
import { infixOffset } from '../shared/infixes.js';
import { unmarkedGloss } from '../shared/marks.js';
import { copyWord } from '../values.js';
import { detached, ValuePool, type XmlElement } from '../xml/index.js';
import { boundaryAt, madeGloss, spellingOf, type Spelling } from './entries.js';
import { placeInfix } from './infixes.js';
import {
  itemsOf,
  LOOSE_GLOSS,
  MADE_GLOSS,
  NEW_ENTRY,
  NOTE,
  noteTokens,
  SENTENCE_NOTE,
  UNALIGNED,
  type FlexMorph,
  type FlexWord,
  type Item,
} from './items.js';
import type { FileLanguages } from './languages.js';
import type { Phrase } from './scan.js';
import { slotsOf, type Slots } from './slots.js';

const MAY_COMPOSE = /[\u0300-\uffff]/;
const filled = (item?: Item): Item | undefined =>
  item?.text && item.text !== GAP ? item : undefined;

/** The item in this language, or else the first that has any text. */
export function itemIn(
  items: readonly Item[],
  type: string,
  language: string,
  orAny = false,
): Item | undefined {
  const own = items.filter((item) => item.type === type);
  const fitting = own.filter(({ lang }) => lang === language || lang === '');
  return (orAny ? [...fitting, ...own] : fitting).find(({ text }) => text) ?? fitting.at(0);
}

function copyOf(word: Word): Word {
  const copy = copyWord(word);
  for (const morph of copy.morphs) {
    if (morph.lexeme) morph.lexeme = { ...morph.lexeme };
    if (morph.infix) morph.infix = { ...morph.infix };
  }
  return copy;
}

function joinWords(words: readonly Word[]): string {
  return words
    .map((word) => word.form)
    .join(' ')
    .replace(/ (?=[.,;:!?…\p{Pe}\p{Pf}]+(?: |$))/gu, '')
    .replace(/(?<=(?:^| )[¿¡\p{Ps}\p{Pi}]) /gu, '');
}

function readNotes(sentence: Sentence, items: readonly Item[]): void {
  for (const { type, text } of items) {
    if (type !== 'note' || !text.startsWith(SENTENCE_NOTE)) continue;
    const note = detached(text.slice(SENTENCE_NOTE.length));
    if (note === SYNTHETIC || note === 'ungrammatical') sentence[note] = true;
    else if (note.startsWith(UNALIGNED)) sentence.unalignedGloss = note.slice(UNALIGNED.length);
  }
}

function readRecording(sentence: Sentence, { attributes }: XmlElement): void {
  const { speaker, 'begin-time-offset': start = '', 'end-time-offset': end = '' } = attributes;
  if (speaker) sentence.speaker = detached(speaker);
  if (/^\d+$/.test(start) && /^\d+$/.test(end))
    sentence.time = { start: Number(start), end: Number(end) };
}

/** Turns the phrases of one file into sentences. */
export class PhraseReader {
  private readonly values = new ValuePool();
  private titled?: { text: XmlElement; title: string };

  /** `isShared`: nobody will edit the words, so the occurrences of one can be one object. */
  constructor(
    private readonly languages: FileLanguages,
    private readonly isShared = false,
  ) {}

  sentence({ element, items, words: occurrences, text: whole }: Phrase): Sentence {
    const { writingSystem, glossLanguage, translationLanguage } = this.languages;
    const words = occurrences.map((own) => {
      const word = (own.repeated.word ??= this.word(own.items()));
      return this.isShared ? word : copyOf(word);
    });
    const text = detached(itemIn(items, 'txt', writingSystem, true)?.text || joinWords(words));
    const sentence: Sentence = { text, words, line: element.line };
    if (words.length === 0 && text !== '') {
      sentence.words = splitAtSpaces(text).map((form) => ({ form, morphs: [] }));
      sentence.provisionalWords = true;
    }
    const translation = itemIn(items, 'gls', translationLanguage)?.text;
    if (translation) sentence.translation = detached(translation);
    const id = itemIn(items, 'segnum', glossLanguage, true)?.text;
    if (id) sentence.id = detached(id);
    readNotes(sentence, items);
    readRecording(sentence, element);
    const title = whole && this.titleOf(whole);
    if (title) sentence.metadata = { title };
    return sentence;
  }

  /** May reorder `flex.morphs`, so that they stand as the word's morphs do. */
  word(flex: FlexWord): Word {
    const { main, lines } = slotsOf(flex.items, this.languages);
    const written = main.txt?.text || main.punct?.text || '';
    const morphs = this.morphs(flex, written);
    const form = this.values.get(written || morphs.map((morph) => morph.form).join(''));
    const word: Word = { form, morphs };
    if (flex.isGuess) word.origin = 'model';
    const [loose, meaning, category] = [main[LOOSE_GLOSS], main.gls, main.pos].map(filled);
    if (loose) word.gloss = this.values.get(loose.text);
    if (meaning && !isStandIn(meaning, word, main[NOTE])) {
      word.meaning = this.values.get(meaning.text);
      if (meaning.isGuess) word.meaningOrigin = 'model';
    }
    this.addValues(word, category, lines);
    return word;
  }

  private titleOf(text: XmlElement): string {
    if (this.titled?.text !== text) {
      const title = itemIn(itemsOf(text), 'title', this.languages.writingSystem, true)?.text ?? '';
      this.titled = { text, title: detached(title) };
    }
    return this.titled.title;
  }

  private addValues(
    owner: Word | Morph,
    category: Item | undefined,
    lines: Slots['lines'],
    marks?: Spelling,
  ): void {
    if (category) owner.partOfSpeech = this.values.get(category.text);
    if (category?.isGuess) owner.partOfSpeechOrigin = 'model';
    if (!lines) return;
    const cells = [...lines].flatMap(([name, item]): [string, Lines[string]][] => {
      if (!filled(item)) return [];
      const value = this.values.get(marks ? unmarkedGloss(item.text, marks) : item.text);
      return [[name, item.isGuess ? { value, origin: 'model' } : { value }]];
    });
    if (cells.length > 0) owner.lines = Object.fromEntries(cells);
  }

  private morphs(flex: FlexWord, word: string): Morph[] {
    const slots = flex.morphs.map(({ items }) => slotsOf(items, this.languages));
    const spellings = slots.map(({ main }, i) =>
      spellingOf(main.txt?.text || main.cf?.text || '', flex.morphs[i].type),
    );
    spellings.forEach(({ type, bare }, i) => {
      const next = type === 'infix' ? spellings.at(i + 1) : undefined;
      if (!next || next.left || infixOffset(word, next.bare, bare) === undefined) return;
      if (noteTokens(flex.morphs[i].items).length > 0) return;
      // An infix follows its host in the data model.
      for (const list of [flex.morphs, slots, spellings] as unknown[][])
        list.splice(i, 2, list[i + 1], list[i]);
    });
    // Linked morphs are written decomposed, as FLEx's lexicon has them.
    const composes = !MAY_COMPOSE.test(word) || word === word.normalize('NFC');
    const morphs = flex.morphs.map((morph, i) => {
      const read = this.morph(morph, slots[i], spellings[i], flex.isGuess, composes);
      read.boundary = boundaryAt(spellings, i);
      return read;
    });
    flex.morphs.forEach(({ type, items }, i) => {
      if (type === 'infix') placeInfix(word, morphs, i, noteTokens(items));
    });
    return morphs;
  }

  private morph(
    flex: FlexMorph,
    { main, lines }: Slots,
    spelling: Spelling,
    isGuess: boolean,
    composes: boolean,
  ): Morph {
    const spelt = (text: string): string =>
      this.values.get(composes && main.cf && MAY_COMPOSE.test(text) ? text.normalize('NFC') : text);
    const morph: Morph = { form: spelt(spelling.bare), boundary: '' };
    const sense = filled(main.gls);
    if (sense) {
      const [prepend = '', append = ''] = [
        filled(main.glsPrepend)?.text,
        filled(main.glsAppend)?.text,
      ];
      morph.gloss = spelt(prepend + unmarkedGloss(sense.text, spelling) + append);
      if (sense.isGuess) morph.origin = 'model';
    }
    const link = main[NOTE]?.text.includes(NEW_ENTRY) ? undefined : filled(main.cf);
    const isLinkGuessed = link ? link.isGuess : isGuess;
    const category = filled(main.msa);
    const lexeme: Lexeme = {};
    if (link) lexeme.citationForm = spelt(link.text);
    if (main.hn?.text) lexeme.homograph = main.hn.text;
    if (link && category?.isGuess === isLinkGuessed)
      lexeme.category = this.values.get(category.text);
    if (flex.type) lexeme.morphType = this.values.get(flex.type);
    const isOfEntry = sense && (isLinkGuessed || !sense.isGuess);
    if (isOfEntry && (link || /^[-=]|[-=]$/.test(sense.text))) lexeme.gloss = spelt(sense.text);
    if (link ?? lexeme.homograph ?? lexeme.morphType ?? lexeme.gloss) {
      morph.lexeme = lexeme;
      if (isLinkGuessed) morph.lexemeOrigin = 'model';
    }
    this.addValues(morph, filled(main.pos) ?? category, lines, spelling);
    return morph;
  }
}

/** Marks of version 1 had no note: there, a guess that repeats the morphs' glosses stood in. */
function isStandIn({ text, isGuess }: Item, word: Word, note: Item | undefined): boolean {
  const mayBe = note ? note.text.includes(MADE_GLOSS) : isGuess && isGuessed(word);
  return mayBe && text.normalize('NFC') === madeGloss(word)?.normalize('NFC');
}
