import type { Boundary, Morph } from '@glosskit/igt-format';
import type { Form } from '../corpus/form.js';
import { STEM_CLASS, type Gloss } from '../corpus/gloss.js';
import { mix } from '../engine/hash.js';
import { ANY_BOUNDARY, type Morphology } from './morphology.js';
import { isStem, unitOf, type Unit } from './units.js';

/** The boundary before a unit. Of two morphs, the one further from the stem decides. */
export function usualBoundary(
  { boundaries }: Morphology,
  units: readonly Unit[],
  index: number,
): Boundary {
  const own = boundaries.commonest(mix(1, units[index].id));
  const before = boundaries.commonest(mix(-1, units[index - 1].id));
  return ((units.findIndex(isStem) >= index ? (before ?? own) : (own ?? before)) ??
    '-') as Boundary;
}

/** Guessed morphs, joined as their glosses are: one form may be a suffix or, in another sense, a clitic. */
export function joinedFor(
  morphology: Morphology,
  word: string,
  { morphs, forms }: { morphs: Morph[]; forms: readonly Form[] },
  glosses: readonly Gloss[],
): Morph[] {
  if (morphs.length < 2 || !morphology.boundaries.count(ANY_BOUNDARY, '=')) return morphs;
  const units = forms.map(({ key }, i) =>
    unitOf(key, glosses[i].isLexical ? STEM_CLASS : glosses[i].id),
  );
  const attested = morphology
    .parsesOf(word)
    .find(
      ({ parts }) =>
        parts.length === units.length && parts.every(({ unit }, i) => unit.id === units[i].id),
    );
  return morphs.map((morph, i) => {
    const isOpen = morph.boundary === '-' || morph.boundary === '=';
    if (!isOpen || morphology.order.count(units[i]) + morphology.order.count(units[i - 1]) === 0)
      return morph;
    const boundary = attested?.parts[i].boundary ?? usualBoundary(morphology, units, i);
    return boundary === morph.boundary || !'-='.includes(boundary || ' ')
      ? morph
      : { ...morph, boundary };
  });
}
