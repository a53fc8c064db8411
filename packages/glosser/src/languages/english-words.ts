// English words by frequency, and their inflections.

import irregularVerbs from 'english-verbs-irregular/dist/verbs.json' with { type: 'json' };
import irregularPlurals from 'irregular-plurals';
import { hashText } from '../engine/hash.js';
import type { CountTable } from '../storage/count-table.js';
import { RARITY } from './language.js';

/** Commoner words first. Each list is sorted and in lower case. */
export type WordLists = readonly {
  rarity: 'common' | 'middling' | 'rare';
  words: readonly string[];
}[];

const PAST_FORMS = new Map<string, string>(
  Object.entries<string[][]>(irregularVerbs).flatMap(([verb, forms]) =>
    forms.flat().map((form) => [form, verb] as const),
  ),
);
const PLURALS = new Map([...irregularPlurals].map(([noun, plural]) => [plural, noun]));
/** Irregular forms that more often stand for themselves in a narrative. */
const OWN_LEMMAS = new Set(['people', 'ground', 'wound', 'clothes', 'evening', 'news', 'born']);

export const isIrregularVerb = (word: string): boolean =>
  PAST_FORMS.has(word) || Object.hasOwn(irregularVerbs, word);

/** The place of the first of the sorted words that does not come before `word`. */
function firstFrom(words: readonly string[], word: string): number {
  let [low, high] = [0, words.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (words[middle] < word) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** What a regular inflection could be made from, likeliest first. */
function basesOf(word: string): string[] {
  if (/..ie[sd]$/.test(word)) return [`${word.slice(0, -3)}y`, word.slice(0, -1)];
  if (/..[^s]s$/.test(word)) return [word.slice(0, -1), word.replace(/es$/, '')];
  if (/^.ying$/.test(word)) return [`${word[0]}ie`];
  const stem = /^(.*[aeiouy].*)(?:ed|ing)$/.exec(word)?.[1];
  if (!stem || /^.{1,3}eed$/.test(word)) return [];
  // A short stem would have doubled its last letter, so `hoped` is not from `hop`.
  if (/^[^aeiou]*[aeiou][^aeiouwxy]$|[cuv]$|th$/.test(stem)) return [`${stem}e`, stem];
  return [stem, `${stem}e`, stem.replace(/(.)\1$/, '$1')];
}

const LOST_SILENT_E =
  /([^z]z|[^s]s|[^aeioulr]l|[^gn]g|[hr]ang|[^aeo]at|[^aeiou][aiu]r|[^aeiou][aiou][dk])(ed|ing)$/;

/** The base that spelling alone suggests. */
function likeliestOf(word: string, bases: readonly string[]): string {
  if (/[iu]s$|thing$/.test(word)) return word;
  if (/(ss|sh|ch|x)es$/.test(word)) return bases[1];
  if (LOST_SILENT_E.test(word)) return word.replace(/(ed|ing)$/, 'e');
  return /..([^aeioulsfz])\1(ed|ing)$/.test(word) ? (bases.at(-1) ?? word) : bases[0];
}

const LISTS = hashText('\0lists');

/** Puts each word's rarity under its hash, which a model can use without reading the lists. */
export function countRarities(lists: WordLists, into: CountTable): CountTable {
  into.add(LISTS, lists.length);
  for (const { rarity, words } of lists) {
    for (const word of words) {
      const hash = hashText(word);
      if (into.get(hash) === 0) into.add(hash, RARITY[rarity]);
    }
  }
  return into;
}

export class EnglishWords {
  readonly hasLists: boolean;

  /** `rarities` are from {@link countRarities}. */
  constructor(
    private readonly rarities: CountTable,
    private readonly lists: () => WordLists,
  ) {
    this.hasLists = rarities.get(LISTS) > 0;
  }

  rarityOf(word: string): number {
    return this.hasLists ? this.rarities.get(hashText(word)) || RARITY.unlisted : RARITY.unknown;
  }

  /** Without lists, anything may be a word. */
  mayBeWord(word: string): boolean {
    return this.rarityOf(word) !== RARITY.unlisted;
  }

  lemmaOf(word: string): string {
    if (OWN_LEMMAS.has(word)) return word;
    const irregular = PAST_FORMS.get(word) ?? PLURALS.get(word);
    if (irregular) return irregular;
    const bases = basesOf(word).filter((base) => base !== word);
    if (bases.length === 0) return word;
    if (!this.hasLists) return likeliestOf(word, bases);
    const rarity = this.rarityOf(word);
    // A word is seldom much commoner than its base, as `morning` is than `morn`.
    const base = bases.find((one) => this.rarityOf(one) <= Math.min(rarity + 1, RARITY.rare));
    const isUnlistedPlural = rarity === RARITY.unlisted && /[^iu]s$/.test(word);
    return base ?? (isUnlistedPlural ? bases[0] : word);
  }

  isVerbForm(word: string): boolean {
    return (PAST_FORMS.has(word) || /(ed|ing)$/.test(word)) && this.lemmaOf(word) !== word;
  }

  mayBeVerb(lemma: string): boolean {
    const stem = lemma.replace(/e$/, '');
    return [stem, lemma + lemma.slice(-1)].some((base) => this.mayBeWord(`${base}ing`));
  }

  startingWith(prefix: string, count: number): string[] {
    const found: string[] = [];
    for (const { words } of this.lists()) {
      let at = firstFrom(words, prefix);
      for (; found.length < count && words.at(at)?.startsWith(prefix); at++)
        if (this.lemmaOf(words[at]) === words[at]) found.push(words[at]);
    }
    return found;
  }
}
