import { matchKey } from '@glosskit/igt-format';
import { cached } from '../engine/cache.js';
import { hashText, mix } from '../engine/hash.js';
import { CAPITAL } from '../features/cases.js';
import { anyLanguage, RARITY, type TranslationLanguage } from '../languages/language.js';
import { fold, isCapitalised, lowerCase, shapeOf } from './spelling.js';

/** A morph or a surface word, with what features need of it. */
export interface Form {
  /** NFC. */
  text: string;
  /** Lower case: forms with one key count as the same. */
  key: string;
  id: number;
  exactId: number;
  folded: string;
  shape: number;
  isCapitalised: boolean;
  /** Hashes of the first and last letters, without punctuation. */
  firstLetter: number;
  lastLetter: number;
  lastTwoLetters: number;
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
}

export const STEM_CLASS = hashText('STEM');
const ROOT_LETTERS = 5;
const MOST_PARTS = 10;
const FINAL_VOWELS = /(?<=...)[aeiouаеиоуыьэюя]+$/u;
const STOP = /[.?!:…"“«`]/;
/** Stands for the ordinary words in a template, as in `\t.PL`. */
export const WORDING = '\t';

export function formOf(written: string): Form {
  // Most forms are plain, and so spared the slow Unicode rules.
  const isPlain = /^[a-z]+$/.test(written);
  const text = isPlain ? written : matchKey(written);
  const key = isPlain ? text : lowerCase(text);
  const letters = isPlain ? key : key.replace(/[^\p{L}\p{M}\p{N}'’]/gu, '');
  return {
    text,
    key,
    id: hashText(key),
    exactId: hashText(text),
    folded: isPlain ? text : fold(text),
    shape: hashText(isPlain ? 'a' : shapeOf(text)),
    isCapitalised: !isPlain && isCapitalised(text),
    firstLetter: hashText(letters.slice(0, 1)),
    lastLetter: hashText(letters.slice(-1)),
    lastTwoLetters: hashText(letters.slice(-2)),
  };
}

/** A word without the punctuation around it. */
export function bareForm(text: string, form = formOf): Form {
  return form(/[\p{L}\p{M}\p{N}'’](?:.*[\p{L}\p{M}\p{N}'’])?/u.exec(text)?.[0] ?? text);
}

function termOf(form: Form, language: TranslationLanguage, follows: Follows): Term {
  const lemma = language.lemmaOf(form.key);
  // Many languages inflect by changing a final vowel.
  const root = hashText(
    (lemma === form.key ? form.folded : fold(lemma))
      .slice(0, ROOT_LETTERS)
      .replace(FINAL_VOWELS, ''),
  );
  const rarity = language.rarityOf(lemma);
  const isFunctionWord = language.isFunctionWord(form.key);
  let capital = CAPITAL.none;
  if (form.isCapitalised && !isFunctionWord) {
    if (follows !== 'stop') capital = CAPITAL.inside;
    else if (rarity === RARITY.unlisted) capital = CAPITAL.unlisted;
    else capital = rarity === RARITY.unknown ? CAPITAL.opening : CAPITAL.ordinary;
  }
  const inflection = lemma === form.key ? 0 : form.lastLetter;
  const opensPhrase = follows !== 'word';
  // Several times faster than a spread followed by more properties.
  return Object.assign(
    { lemma, root, isFunctionWord, inflection, rarity, capital, opensPhrase, classify: undefined },
    form,
  );
}

const plainTerm = (text: string): Term => termOf(formOf(text), anyLanguage, 'word');

export function glossOf(written: string, term = plainTerm): Gloss {
  const text = matchKey(written);
  // Where person and number are in lower case, as in `1sg.abs`, the other labels are too.
  const isAllLabels = /^\d\p{Ll}/u.test(text);
  const labels: number[] = [];
  const terms: Term[] = [];
  let [start, end] = [0, 0];
  for (const { 0: part, index } of text.matchAll(/\p{N}+|[\p{L}\p{M}]+(?:['’]\p{Ll}+)?/gu)) {
    if (labels.length + terms.length === MOST_PARTS) break;
    const followsDigit = /\d/.test(text.charAt(index - 1));
    if (isAllLabels || followsDigit || !/[\p{Ll}\p{Lo}]/u.test(part)) {
      labels.push(hashText(part));
      continue;
    }
    if (terms.push(term(part)) === 1) start = index;
    end = index + part.length;
  }
  const id = hashText(text);
  const isLexical = terms.length > 0;
  const classId = isLexical ? labels.reduce(mix, STEM_CLASS) : id;
  const template = isLexical ? text.slice(0, start) + WORDING + text.slice(end) : text;
  return { text, id, isLexical, classId, labels, terms, wording: text.slice(start, end), template };
}

/** The gloss that a template makes of a wording. */
export const framed = (template: string, wording: string): string =>
  template === WORDING ? wording : template.replace(WORDING, () => wording);

const LONGEST_TERM = 40;
const MOST_TERMS = 300;

/** A model's own cache of the forms, translation words and glosses that it has lately met. */
export class Vocabulary {
  readonly formOf: (written: string) => Form;
  readonly bareForm: (written: string) => Form;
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
    this.bareForm = cached((text) => bareForm(text, this.formOf), cacheSize);
    this.termAfter = { word: after('word'), pause: after('pause'), stop: after('stop') };
    this.termOf = this.termAfter.word;
    this.glossOf = cached((text) => glossOf(text, this.termOf), cacheSize);
  }

  termsOf(translation = ''): Term[] {
    const terms: Term[] = [];
    const pieces = translation.split(/([\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*)/u);
    for (let i = 1; i < pieces.length && terms.length < MOST_TERMS; i += 2) {
      const gap = pieces[i - 1];
      const isPlain = i > 1 && (gap === ' ' || gap === '-');
      const follows = isPlain ? 'word' : i === 1 || STOP.test(gap) ? 'stop' : 'pause';
      if (pieces[i].length <= LONGEST_TERM) terms.push(this.termAfter[follows](pieces[i]));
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
