// Which markers of an SFM dictionary hold its headwords and meanings.
import { GlosskitError } from '@glosskit/core';
import type { Field } from '@glosskit/igt-format/sfm';
import type { MeaningKind, ReadOptions } from './dictionary.js';

interface MeaningMarker {
  kind: MeaningKind;
  language: string;
}

/** The last letter of MDF's `\ge`, `\gn`, `\dr` and so on. */
const MDF_LANGUAGES = new Map([
  ['e', 'en'],
  ['n', 'national'],
  ['r', 'regional'],
]);
/** MDF's markers for what is no meaning: categories, dates, examples, notes and so on. */
const NO_MEANING = /^(?:_.*|p[sdhlnc]|pos|dt|date|hm|s[ndeoc]|a|u|va|lc|mn|cf|x\w?|n[a-z]?|rf|id)$/;
const SUGGESTS_MEANING = /^(?:g|df|def|mean|en|tr)/;

export const bareMarker = (marker: string): string => marker.replace(/^\\/, '').toLowerCase();

function standardMeaning(name: string): MeaningMarker | undefined {
  const match = /^([gd])(?:([enr])|_(.+)|l)?$/i.exec(name);
  if (!match || /^dl?$/i.test(name)) return undefined;
  const [, letter, mdf = '', system] = match as (string | undefined)[];
  return {
    kind: letter?.toLowerCase() === 'g' ? 'glosses' : 'definitions',
    language: system ?? MDF_LANGUAGES.get(mdf.toLowerCase()) ?? '',
  };
}

function missing(what: string, option: keyof ReadOptions, candidates: string[]): GlosskitError {
  const message = `It is not clear which marker holds the ${what}.`;
  return new GlosskitError({
    code: 'missing-marker',
    message,
    remedy: 'Name it.',
    option,
    candidates,
  });
}

/** Without MDF's markers, the record marker holds the headword, and each likely marker is a language. */
export function chooseMarkers(
  fields: readonly Field[],
  { formField, glossField }: ReadOptions,
): { formMarker: string; meanings: Map<string, MeaningMarker> } {
  const names = new Map(
    fields.filter(({ value }) => value.trim()).map(({ marker, name }) => [marker, name]),
  );
  const markers = [...names.keys()].filter((marker) => !marker.startsWith('_'));
  const formMarker = bareMarker(formField ?? (names.has('lx') ? 'lx' : (markers.at(0) ?? '')));
  if (!names.has(formMarker)) throw missing('headwords', 'formField', markers);
  const others = markers.filter((marker) => marker !== formMarker);
  if (glossField) {
    if (!names.has(bareMarker(glossField))) throw missing('meanings', 'glossField', others);
    return {
      formMarker,
      meanings: new Map([[bareMarker(glossField), { kind: 'glosses', language: '' }]]),
    };
  }
  const standard = others.flatMap((marker) => {
    const meaning = standardMeaning(names.get(marker) ?? marker);
    return meaning ? [[marker, meaning] as const] : [];
  });
  if (standard.length > 0) return { formMarker, meanings: new Map(standard) };
  const possible = others.filter((marker) => !NO_MEANING.test(marker));
  const likely =
    possible.length === 1 ? possible : possible.filter((marker) => SUGGESTS_MEANING.test(marker));
  if (likely.length === 0) throw missing('meanings', 'glossField', others);
  return {
    formMarker,
    meanings: new Map(likely.map((marker) => [marker, { kind: 'glosses', language: marker }])),
  };
}
