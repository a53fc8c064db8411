import { matchKey } from '@glosskit/igt-format';
import { readFields } from '@glosskit/igt-format/sfm';
import { fieldText, finishDictionary, newEntry } from './dictionary.js';
import type { Dictionary, DictionaryEntry, ReadOptions, Sense } from './dictionary.js';
import { bareMarker, chooseMarkers } from './markers.js';

/** FLEx adds the writing system to a marker, as in `\lx_Kar`. */
const VARIANT_MARKER = /^(?:(?:a|va|lc)(?:_.+)?|lx_.+)$/;

export function isSfm(source: string): boolean {
  return /^[ \t\uFEFF]*\\\w+(?:\s|$)/m.test(source);
}

/** Cross-references name an entry by its headword and homograph number, as in `a2`. */
function resolveReferences(
  entries: DictionaryEntry[],
  mainEntries: Map<DictionaryEntry, string>,
): void {
  const named = new Map<string, DictionaryEntry>();
  for (const entry of entries.toReversed()) named.set(matchKey(entry.headword), entry);
  for (const entry of entries) {
    if (entry.homograph) named.set(matchKey(entry.headword + entry.homograph), entry);
  }
  for (const entry of entries) {
    entry.variants = entry.variants.map((form) => named.get(matchKey(form))?.headword ?? form);
  }
  for (const [entry, main] of mainEntries) {
    if (entry.senses.length === 0) entry.senses = named.get(matchKey(main))?.senses ?? [];
  }
}

/** Reads a Toolbox lexicon, with MDF's markers or its own, or FLEx's SFM export. */
export function readSfm(source: string, options: ReadOptions = {}): Dictionary {
  const fields = readFields(source);
  const { formMarker, meanings } = chooseMarkers(fields, options);
  const variantMarkers = options.variantFields?.map(bareMarker);
  const entries: DictionaryEntry[] = [];
  const mainEntries = new Map<DictionaryEntry, string>();
  let sense: Sense | undefined;
  let category: string | undefined;

  for (const field of fields) {
    const { marker } = field;
    const text = (): string => fieldText(field.value, field.line);
    const entry = entries.at(-1);
    const meaning = meanings.get(marker);
    if (marker === formMarker) entries.push(newEntry(text(), field.line));
    if (marker === formMarker || marker === 'se') category = undefined;
    if (/^ps(?:_.+)?$/.test(marker)) {
      category = text() || undefined;
      // It may also follow its gloss.
      if (sense && sense.category === undefined) sense.category = category;
      else sense = undefined;
    }
    if ([formMarker, 'se', 'sn'].includes(marker)) sense = undefined;
    if (!entry || marker === formMarker || field.value.trim() === '') continue;

    if (meaning) {
      if (!sense) entry.senses.push((sense = { glosses: [], definitions: [], category }));
      sense[meaning.kind].push({ text: text(), language: meaning.language, field: marker });
    } else if (variantMarkers?.includes(marker) ?? VARIANT_MARKER.test(marker)) {
      entry.variants.push(text());
    } else if (marker === 'se') {
      entries.push({ ...newEntry(text(), field.line), parent: entry.parent ?? entry.headword });
    } else if (marker === 'pl') entry.plurals.push(text());
    else if (marker === 'hm') entry.homograph = text();
    else if (marker === 'mn' && !mainEntries.has(entry)) mainEntries.set(entry, text());
    // FLEx also points from a compound to its parts, whose meanings are not the compound's.
    else if (marker === 'ct') mainEntries.set(entry, '');
  }
  // In FLEx's export, `\se` only points to an entry that stands elsewhere.
  const kept = entries.filter((entry) => entry.parent === undefined || entry.senses.length > 0);
  resolveReferences(kept, mainEntries);
  return finishDictionary(kept, options);
}
