import { hashText } from '../engine/hash.js';
import { CAPITAL } from '../features/cases.js';
import { RARITY, type TranslationLanguage } from '../languages/language.js';
import type { Form } from './form.js';
import { fold } from './spelling.js';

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
export type Follows = 'word' | 'pause' | 'stop';

const ROOT_LETTERS = 5;
const SHORTEST_ROOT = 3;
const VOWELS = 'aeiouаеиоуыьэюя';

/** Many languages inflect by changing a final vowel. */
function rootOf(lemma: string): number {
  let end = Math.min(lemma.length, ROOT_LETTERS);
  while (end > SHORTEST_ROOT && VOWELS.includes(lemma[end - 1])) end--;
  return hashText(lemma, 0, end);
}

export function termOf(form: Form, language: TranslationLanguage, follows: Follows): Term {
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

export const isName = ({ capital }: Term): boolean => capital >= CAPITAL.unlisted;
