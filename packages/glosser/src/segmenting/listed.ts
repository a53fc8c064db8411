import type { Boundary, LexicalEntry } from '@glosskit/igt-format';
import {
  keyOfListed,
  sideOf,
  type Dictionary,
  type Headword,
  type Side,
} from '../corpus/dictionary.js';
import type { Vocabulary } from '../corpus/vocabulary.js';
import { unitOf, type Unit } from './units.js';

/** A form of the dictionary: a morph in its own right, or with `headword` a spelling of that one. */
export interface ListedMorph {
  key: string;
  headword?: string;
  isStem: boolean;
  affixes: { unit: Unit; side: Side; boundary: Boundary }[];
}

/** A corpus that has this many of the dictionary's allomorphs as morphs does not write headwords. */
const SEVERAL = 2;

function affixesOf({ form, entries }: Headword, { glossOf }: Vocabulary): ListedMorph['affixes'] {
  return entries
    .filter((entry) => sideOf(entry) !== 0)
    .flatMap((entry) =>
      entry.glosses.map((gloss) => ({
        unit: unitOf(form.key, glossOf(gloss).id),
        side: sideOf(entry),
        boundary: entry.morphType?.endsWith('clitic') ? '=' : '-',
      })),
    );
}

/**
 * An allomorph is segmented as its headword, as Toolbox does. It stays a morph in a corpus that
 * writes allomorphs, or that `isLinked` to its lexicon and names the headword there, as FLEx does.
 */
export function* listedMorphs(
  dictionary: Dictionary,
  vocabulary: Vocabulary,
  isAttested: (key: string) => boolean,
  isLinked: boolean,
): Generator<ListedMorph> {
  const headOf = ({ forms }: LexicalEntry): string => keyOfListed(forms[0], vocabulary);
  const listed = dictionary.keys().map((key) => dictionary.get(key) as Headword);
  const isAllomorph = ({ form, entries }: Headword): boolean =>
    entries.every((entry) => headOf(entry) !== form.key);
  const attested = listed.filter((one) => isAllomorph(one) && isAttested(one.form.key));
  const keepsAllomorphs = isLinked || attested.length >= SEVERAL;
  for (const one of listed) {
    const { key } = one.form;
    if (keepsAllomorphs || !isAllomorph(one)) {
      const isStem = one.entries.some((entry) => sideOf(entry) === 0);
      yield { key, isStem, affixes: affixesOf(one, vocabulary) };
    }
    const headwords = keepsAllomorphs ? [] : new Set(one.entries.map(headOf));
    for (const headword of headwords)
      if (headword !== key) yield { key, headword, isStem: false, affixes: [] };
  }
}
