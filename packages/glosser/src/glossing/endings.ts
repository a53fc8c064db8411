import { sharedPrefixLength } from '../corpus/spelling.js';
import type { Gloss } from '../corpus/gloss.js';
import type { Term } from '../corpus/term.js';
import { hashText, mix } from '../engine/hash.js';
import { WAY } from '../features/cases.js';
import type { CountTable } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';

/** A form that a translation word may take in a gloss. */
export interface CitationForm {
  text: string;
  way: number;
  probability: number;
}

const LEMMA = 'lemma';
const UNCHANGED = 'unchanged';
const LEAST_STEM = 3;
const LONGEST_CUT = 6;
const LONGEST_ADDED = 3;
const LONGEST_CONTEXT = 3;
const SMOOTHING = 3;
const TRIED = 6;
const LEAST_PROBABILITY = 0.04;
const INFLECTED_SHARE = 0.2;

/** From the vaguest: whether the word is inflected, then ever more of its last letters. */
function contextsOf({ key, inflection }: Term): number[] {
  const contexts: number[] = [];
  for (let length = 0; length <= Math.min(LONGEST_CONTEXT, key.length - 1); length++)
    contexts.push(mix(inflection === 0 ? 0 : 1, hashText(key, key.length - length, key.length)));
  return contexts;
}

/** The translation word that a gloss's word is a form of, and how it is changed. */
function sourceOf({ key }: Term, translation: readonly Term[]): [Term, string] | undefined {
  let nearest: Term | undefined;
  let longest = Math.max(LEAST_STEM, key.length - LONGEST_ADDED) - 1;
  for (const term of translation) {
    if (term.lemma === key) return [term, LEMMA];
    if (term.key === key) return [term, UNCHANGED];
    const shared = sharedPrefixLength(term.key, key);
    if (shared <= longest || term.key.length - shared > LONGEST_CUT) continue;
    [nearest, longest] = [term, shared];
  }
  return nearest && [nearest, `${nearest.key.slice(longest)}\t${key.slice(longest)}`];
}

function applied(
  rule: string,
  { key, lemma }: Term,
): Omit<CitationForm, 'probability'> | undefined {
  if (rule === LEMMA) return { text: lemma, way: lemma === key ? WAY.same : WAY.lemma };
  if (rule === UNCHANGED) return { text: key, way: WAY.inflected };
  const [cut, added] = rule.split('\t');
  const kept = key.length - cut.length;
  if (kept < LEAST_STEM || !key.endsWith(cut)) return undefined;
  return { text: key.slice(0, kept) + added, way: WAY.ending };
}

/** How a corpus changes a translation word's ending to make a gloss, as in `cantaba` to `cantar`. */
export class Endings {
  private readonly rules: TallyTable<number>;
  private readonly seen: CountTable;

  constructor(store: Store) {
    this.rules = store.tally('endings');
    this.seen = store.counts('endingsSeen');
  }

  add({ terms }: Gloss, translation: readonly Term[], amount: 1 | -1): void {
    const found = terms.length === 1 ? sourceOf(terms[0], translation) : undefined;
    if (!found || found[0].isFunctionWord) return;
    const [term, rule] = found;
    if (!this.seen.turns(mix(term.id, terms[0].id), amount)) return;
    for (const context of contextsOf(term)) this.rules.add(context, rule, amount);
  }

  /** In lower case. The lemma and the word as it stands are always among them. */
  formsOf(term: Term): CitationForm[] {
    const unchanged = term.inflection === 0 ? 0 : INFLECTED_SHARE;
    const chances = new Map([[LEMMA, 1 - unchanged]]);
    if (unchanged > 0) chances.set(UNCHANGED, unchanged);
    for (const context of contextsOf(term)) {
      const row = this.rules.row(context);
      if (!row) break;
      const total = row.total + SMOOTHING;
      chances.forEach((chance, rule) => {
        chances.set(rule, (SMOOTHING * chance + row.count(rule)) / total);
      });
      for (const [rule, count] of row.ranked.slice(0, TRIED))
        if (!chances.has(rule)) chances.set(rule, count / total);
    }
    const forms: CitationForm[] = [];
    for (const [rule, probability] of chances) {
      const isKept = rule === LEMMA || rule === UNCHANGED || probability >= LEAST_PROBABILITY;
      const form = isKept ? applied(rule, term) : undefined;
      if (form) forms.push({ text: form.text, way: form.way, probability });
    }
    return forms;
  }
}
