import { UNKNOWN_GLOSS, type Morph } from '@glosskit/igt-format';
import { Counter } from '../counter.js';
import { fold } from '../features/spelling.js';

/** How a corpus glosses an embedded word: as itself, by its meaning, or always with one label. */
export type Convention = 'copy' | 'translate' | { label: string };

const FEWEST_WORDS = 3;
const USUAL_SHARE = 0.7;

/** The convention that glossed embedded words follow. Each different word counts once. */
export function conventionOf(examples: readonly Morph[]): Convention {
  const glosses = new Map<string, string>();
  for (const { form, gloss } of examples)
    if (gloss !== undefined && gloss !== UNKNOWN_GLOSS) glosses.set(fold(form), gloss);
  const needed = Math.max(FEWEST_WORDS, USUAL_SHARE * glosses.size);
  if ([...glosses].filter(([form, gloss]) => fold(gloss) === form).length >= needed) return 'copy';
  const counts = new Counter<string>();
  for (const gloss of glosses.values()) counts.add(gloss);
  const label = counts.commonest();
  return label !== undefined && (counts.get(label) ?? 0) >= needed ? { label } : 'translate';
}

/** The gloss that a convention gives to a morph, unless it is for the glosser to find. */
export function glossBy(convention: Convention, form: string): string | undefined {
  if (convention === 'translate') return undefined;
  return convention === 'copy' ? form : convention.label;
}
