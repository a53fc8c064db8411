import type { Lexicon } from '../corpus/lexicon.js';
import type { Passage } from '../corpus/passage.js';
import type { Form, Term } from '../corpus/vocabulary.js';
import { mix } from '../engine/hash.js';
import { IntMap } from '../engine/int-map.js';
import { getOrCreate } from '../engine/tally.js';

/** A morph seen fewer times than this may have a gloss that it has not had yet. */
export const WELL_KNOWN = 3;

/**
 * Which translation words go with each rare morph across the text being glossed. A new stem that
 * recurs most likely means the word that recurs with it.
 */
export class Recurrence {
  private readonly counts = new IntMap();
  private readonly companions = new Map<number, Map<number, Term>>();
  private readonly favourites = new Map<number, Term[]>();

  constructor(passages: readonly Passage[], lexicon: Lexicon) {
    for (const passage of passages) {
      const { tokens, translation } = passage;
      if (translation.length === 0) continue;
      const terms = new Map(translation.map((term) => [term.root, term]));
      for (const root of terms.keys()) this.counts.add(root, 1);
      const seen = new Set<number>();
      tokens.forEach(({ form }) => {
        if ((lexicon.entry(form)?.count ?? 0) >= WELL_KNOWN || seen.has(form.id)) return;
        seen.add(form.id);
        this.counts.add(mix(form.id, 0), 1);
        const companions = getOrCreate(this.companions, form.id, () => new Map<number, Term>());
        for (const [root, term] of terms) {
          this.counts.add(mix(form.id, root), 1);
          companions.set(root, term);
        }
      });
    }
  }

  /** How many translated sentences have the morph. */
  morphCount(form: Form): number {
    return this.counts.get(mix(form.id, 0));
  }

  termCount(term: Term): number {
    return this.counts.get(term.root);
  }

  sharedCount(form: Form, term: Term): number {
    return this.counts.get(mix(form.id, term.root));
  }

  dice(form: Form, term: Term): number {
    return (2 * this.sharedCount(form, term)) / (this.morphCount(form) + this.termCount(term) + 1);
  }

  /** The words that go best with a recurring morph, whether or not a given translation has them. */
  favouritesOf(form: Form): Term[] {
    if (this.morphCount(form) < 2) return [];
    return getOrCreate(this.favourites, form.id, () =>
      [...(this.companions.get(form.id)?.values() ?? [])]
        .filter((term) => !term.isFunctionWord && this.sharedCount(form, term) > 1)
        .sort((a, b) => this.dice(form, b) - this.dice(form, a))
        .slice(0, 2),
    );
  }
}
