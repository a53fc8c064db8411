// The cases by which measures are weighed apart. Code passes a case's place in its list.

export const FAMILIARITY = ['new', 'rare', 'common', 'displaced', 'unexplained'];
export const PLACE_IN_WORD = ['alone', 'first', 'inside', 'last'];
export const NO_YES = ['no', 'yes'];
/** How many groups of counts: 0, 1, 2, 3-4, 5-8 and so on. */
export const COUNT_GROUPS = 12;

/** Numbers the names by their places. */
export function placesOf<const Name extends string>(names: readonly Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name, place) => [name, place])) as Record<Name, number>;
}

/** The ways of making a gloss from a morph or from a translation word. */
export const WAYS = [
  'none',
  'same',
  'lower',
  'capital',
  'inflected',
  'lemma',
  'known',
  'phrase',
  'ending',
  'framed',
  'pattern',
  'compound',
] as const;
export const WAY = placesOf(WAYS);

/**
 * A translation word's capital. At the start of a sentence it is on an ordinary word, on one of a
 * language with no word list, or on one that the list lacks. The last two are those of names.
 */
export const CAPITALS = ['none', 'ordinary', 'opening', 'unlisted', 'inside'] as const;
export const CAPITAL = placesOf(CAPITALS);
