import { matchKey } from '@glosskit/igt-format';
import { cached } from '../engine/cache.js';
import { hashOfEnd, hashOfStart, hashText, mix } from '../engine/hash.js';
import { CAPITAL } from '../features/cases.js';
import { anyLanguage, RARITY, type TranslationLanguage } from '../languages/language.js';
import { APOSTROPHE, isPlain, LETTER, LOWER, MARK, NUMBER } from './characters.js';
import { seek, seekBack, skip, traitsAt } from './characters.js';
import { fold, isCapitalised, letterBitsOf, lowerCase, shapeOf, type Folded } from './spelling.js';

/** A morph or a surface word, with what features need of it. */
export interface Form extends Folded {
  /** NFC. */
  text: string;
  /** Lower case: forms with one key count as the same. */
  key: string;
  id: number;
  exactId: number;
  shape: number;
  isCapitalised: boolean;
  /** Hashes of the first and last letters, without punctuation. */
  firstLetter: number;
  lastLetter: number;
  lastTwoLetters: number;
  /** Without the punctuation around it. Found when it is first asked for. */
  bare?: Form;
}

/** A word of a translation. */
export interface Term extends Form {
  lemma: string;
  /** Shared by most inflections of a word, and by glosses that contain it. */
  root: number;
  isFunctionWord: boolean;
  /** A hash of its last letter if it is not its own lemma, else 0. */
  inflection: number;
  /** One of `RARITIES`, and one of `CAPITALS`. */
  rarity: number;
  capital: number;
  /** It comes first, or after punctuation. */
  opensPhrase: boolean;
  /** Made when its class is first asked for. */
  classify?: (before: string) => number;
}

/** What comes before a word: another word, a mark such as a comma, or the start of a sentence. */
type Follows = 'word' | 'pause' | 'stop';

export interface Gloss {
  /** NFC. */
  text: string;
  id: number;
  /** Whether it contains an ordinary word, as `be.NPRS` does and `1sg.abs` does not. */
  isLexical: boolean;
  /** The gloss with its ordinary words abstracted away. */
  classId: number;
  /** Its grammatical labels, such as `3` and `SG`. */
  labels: number[];
  /** Its ordinary words. */
  terms: Term[];
  /** The text from its first ordinary word to its last. */
  wording: string;
  /** The text with {@link WORDING} in place of that. */
  template: string;
  templateId: number;
}

export const STEM_CLASS = hashText('STEM');
const ROOT_LETTERS = 5;
const MOST_PARTS = 10;
const SHORTEST_ROOT = 3;
const VOWELS = 'aeiouаеиоуыьэюя';
const STOP = /[.?!:…"“«`]/;
/** Stands for the ordinary words in a template, as in `\t.PL`. */
export const WORDING = '\t';

const IN_WORD = LETTER | MARK | NUMBER | APOSTROPHE;

const composed = (written: string): string => (isPlain(written) ? written : matchKey(written));

export function formOf(written: string): Form {
  const text = composed(written);
  const key = lowerCase(text);
  const folded = fold(text);
  const isBare = skip(key, 0, IN_WORD) === key.length;
  const letters = isBare ? key : key.replace(/[^\p{L}\p{M}\p{N}'’]/gu, '');
  const id = hashText(key);
  return {
    text,
    key,
    id,
    exactId: key === text ? id : hashText(text),
    folded,
    letterBits: letterBitsOf(folded),
    shape: hashText(shapeOf(text)),
    isCapitalised: isCapitalised(text),
    firstLetter: hashOfStart(letters, 1),
    lastLetter: hashOfEnd(letters, 1),
    lastTwoLetters: hashOfEnd(letters, 2),
    bare: undefined,
  };
}

/** A word without the punctuation around it. */
export function withoutMargins(text: string): string {
  return text.slice(seek(text, 0, IN_WORD), seekBack(text, text.length, IN_WORD) + 1) || text;
}

/** Many languages inflect by changing a final vowel. */
function rootOf(lemma: string): number {
  let end = Math.min(lemma.length, ROOT_LETTERS);
  while (end > SHORTEST_ROOT && VOWELS.includes(lemma[end - 1])) end--;
  return hashText(lemma, 0, end);
}

function termOf(form: Form, language: TranslationLanguage, follows: Follows): Term {
  const lemma = language.lemmaOf(form.key);
  const root = rootOf(lemma === form.key ? form.folded : fold(lemma));
  const rarity = language.rarityOf(lemma);
  const isFunctionWord = language.isFunctionWord(form.key);
  let capital = CAPITAL.none;
  if (form.isCapitalised && !isFunctionWord) {
    if (follows !== 'stop') capital = CAPITAL.inside;
    else if (rarity === RARITY.unlisted) capital = CAPITAL.unlisted;
    else capital = rarity === RARITY.unknown ? CAPITAL.opening : CAPITAL.ordinary;
  }
  // Written out, since a spread is several times slower to make and to read.
  return {
    text: form.text,
    key: form.key,
    id: form.id,
    exactId: form.exactId,
    folded: form.folded,
    letterBits: form.letterBits,
    shape: form.shape,
    isCapitalised: form.isCapitalised,
    firstLetter: form.firstLetter,
    lastLetter: form.lastLetter,
    lastTwoLetters: form.lastTwoLetters,
    lemma,
    root,
    isFunctionWord,
    inflection: lemma === form.key ? 0 : form.lastLetter,
    rarity,
    capital,
    opensPhrase: follows !== 'word',
    classify: undefined,
  };
}

const plainTerm = (text: string): Term => termOf(formOf(text), anyLanguage, 'word');

/** The end of the number, or of the word with any clitic such as `'s`, that starts here. */
function endOfPart(text: string, start: number): number {
  if (traitsAt(text, start) & NUMBER) return skip(text, start, NUMBER);
  const end = skip(text, start, LETTER | MARK);
  const hasClitic = end < text.length && traitsAt(text, end) & APOSTROPHE;
  return hasClitic ? end + (/^.\p{Ll}+/u.exec(text.slice(end))?.[0].length ?? 0) : end;
}

export function glossOf(written: string, term = plainTerm): Gloss {
  const text = composed(written);
  // Where person and number are in lower case, as in `1sg.abs`, the other labels are too.
  const isAllLabels = /^\d\p{Ll}/u.test(text);
  const labels: number[] = [];
  const terms: Term[] = [];
  let start = 0;
  let end = 0;
  for (let to = 0; labels.length + terms.length < MOST_PARTS;) {
    const from = seek(text, to, LETTER | MARK | NUMBER);
    if (from === text.length) break;
    to = endOfPart(text, from);
    const followsDigit = from > 0 && text[from - 1] >= '0' && text[from - 1] <= '9';
    if (isAllLabels || followsDigit || seek(text, from, LOWER) >= to) {
      labels.push(hashText(text, from, to));
      continue;
    }
    if (terms.push(term(text.slice(from, to))) === 1) start = from;
    end = to;
  }
  const id = hashText(text);
  const isLexical = terms.length > 0;
  const classId = isLexical ? labels.reduce(mix, STEM_CLASS) : id;
  const template = isLexical ? text.slice(0, start) + WORDING + text.slice(end) : text;
  const wording = text.slice(start, end);
  const templateId = hashText(template);
  return { text, id, isLexical, classId, labels, terms, wording, template, templateId };
}

/** The gloss that a template makes of a wording. */
export function framed(template: string, wording: string): string {
  const at = template.indexOf(WORDING);
  return at < 0 ? template : template.slice(0, at) + wording + template.slice(at + 1);
}

const LONGEST_TERM = 40;
const MOST_TERMS = 300;

/** An apostrophe is part of a word only before a letter. */
function endOfTerm(text: string, start: number): number {
  let end = skip(text, start, LETTER | MARK | NUMBER);
  while (end < text.length && traitsAt(text, end) & APOSTROPHE) {
    const next = skip(text, end + 1, LETTER | MARK);
    if (next === end + 1) break;
    end = next;
  }
  return end;
}

/** A model's own cache of the forms, translation words and glosses that it has lately met. */
export class Vocabulary {
  readonly formOf: (written: string) => Form;
  readonly termOf: (written: string) => Term;
  readonly glossOf: (written: string) => Gloss;
  private readonly termAfter: Record<Follows, (written: string) => Term>;

  constructor(
    readonly language = anyLanguage,
    readonly cacheSize?: number,
  ) {
    const after = (follows: Follows) =>
      cached(
        (text) => termOf(this.formOf(language.withoutElision(text)), language, follows),
        cacheSize,
      );
    this.formOf = cached(formOf, cacheSize);
    this.termAfter = { word: after('word'), pause: after('pause'), stop: after('stop') };
    this.termOf = this.termAfter.word;
    this.glossOf = cached((text) => glossOf(text, this.termOf), cacheSize);
  }

  readonly bareForm = (written: string): Form => this.bareOf(this.formOf(written));

  bareOf(form: Form): Form {
    if (form.bare) return form.bare;
    const text = withoutMargins(form.text);
    return (form.bare = text.length === form.text.length ? form : this.formOf(text));
  }

  termsOf(translation = ''): Term[] {
    const terms: Term[] = [];
    for (let end = 0; terms.length < MOST_TERMS;) {
      const start = seek(translation, end, LETTER | MARK | NUMBER);
      if (start === translation.length) break;
      const gap = translation.slice(end, start);
      const isJoined = end > 0 && (gap === ' ' || gap === '-');
      const follows = isJoined ? 'word' : end === 0 || STOP.test(gap) ? 'stop' : 'pause';
      end = endOfTerm(translation, start);
      if (end - start <= LONGEST_TERM)
        terms.push(this.termAfter[follows](translation.slice(start, end)));
    }
    return terms;
  }

  /** The class of a translation's word, as far as its language's helper can tell. */
  classAt(terms: readonly Term[], position: number): number {
    const term = terms[position];
    term.classify ??= this.language.classifierOf(term.key);
    return term.classify(term.opensPhrase || position === 0 ? '' : terms[position - 1].key);
  }
}

export const isName = ({ capital }: Term): boolean => capital >= CAPITAL.unlisted;

/** Whether the gloss contains the translation word, in any inflection. */
export function names(gloss: Gloss, term: Term): boolean {
  for (const { root } of gloss.terms) if (root === term.root) return true;
  return false;
}
