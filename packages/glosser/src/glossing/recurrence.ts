import type { Lexicon } from '../corpus/lexicon.js';
import type { Passage } from '../corpus/passage.js';
import type { Form } from '../corpus/form.js';
import type { Term } from '../corpus/term.js';
import { IntMap } from '../engine/int-map.js';
import { getOrCreate } from '../engine/tally.js';

/** A morph seen fewer times than this may have a gloss that it has not had yet. */
export const WELL_KNOWN = 3;
const MOST_FAVOURITES = 2;

/** The translation words that a rare morph meets in the text. */
export interface Cooccurrences {
  /** How many translated sentences have the morph. */
  sentences: number;
  /** By root: how many of those have the word. */
  shared: Map<number, number>;
  /** The words that go best with it, whether or not a given translation has them. */
  favourites: Term[];
}

/** The last item with each key. */
function distinct<T>(items: readonly T[], keyOf: (item: T) => number): T[] {
  const keys: number[] = [];
  for (const item of items) keys.push(keyOf(item));
  return items.filter((_, i) => !keys.includes(keys[i], i + 1));
}

/**
 * Which translation words go with each rare morph across the text being glossed. A new stem that
 * recurs most likely means the word that recurs with it.
 */
export class Recurrence {
  private readonly counts = new IntMap();
  /** For each rare morph: the words of each translation that has it. */
  private readonly translations = new Map<number, Term[][]>();
  private readonly cooccurrences = new Map<number, Cooccurrences>();

  constructor(passages: readonly Passage[], lexicon: Lexicon) {
    for (const { tokens, translation } of passages) {
      if (translation.length === 0) continue;
      const terms = distinct(translation, ({ root }) => root);
      for (const { root } of terms) this.counts.add(root, 1);
      const rare = tokens.filter(({ form }) => (lexicon.entry(form)?.count ?? 0) < WELL_KNOWN);
      for (const { form } of distinct(rare, ({ form }) => form.id)) {
        getOrCreate(this.translations, form.id, () => []).push(terms);
      }
    }
  }

  /** In how many of the text's translations the word's root occurs. */
  termCount(term: Term): number {
    return this.counts.get(term.root);
  }

  cooccurrencesOf(form: Form): Cooccurrences | undefined {
    const translations = this.translations.get(form.id);
    return translations && getOrCreate(this.cooccurrences, form.id, () => this.count(translations));
  }

  private count(translations: readonly Term[][]): Cooccurrences {
    const sentences = translations.length;
    const shared = new Map<number, number>();
    const recurring = new Map<number, Term>();
    for (const term of translations.flat()) {
      const count = (shared.get(term.root) ?? 0) + 1;
      shared.set(term.root, count);
      if (count > 1) recurring.set(term.root, term);
    }
    const dice = (term: Term): number =>
      (shared.get(term.root) ?? 0) / (sentences + this.termCount(term) + 1);
    const favourites = [...recurring.values()]
      .filter((term) => !term.isFunctionWord)
      .sort((a, b) => dice(b) - dice(a))
      .slice(0, MOST_FAVOURITES);
    return { sentences, shared, favourites };
  }
}
