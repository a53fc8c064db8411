import { matchKey } from '@glosskit/igt-format';
import { fieldText, finishDictionary, newEntry } from './dictionary.js';
import type { Dictionary, DictionaryEntry, MeaningKind, ReadOptions, Sense } from './dictionary.js';

interface Field {
  marker: string;
  value: string;
  line: number;
}

/** The last letter of MDF's `\ge`, `\gn`, `\dr` and so on. */
const MDF_LANGUAGES = new Map([
  ['e', 'en'],
  ['n', 'national'],
  ['r', 'regional'],
]);

/** FLEx adds the writing system to a marker, as in `\lx_Kar`. */
const VARIANT_MARKER = /^(?:(?:a|va|lc)(?:_.+)?|lx_.+)$/;

export function isSfm(source: string): boolean {
  return /^[ \t\uFEFF]*\\\w+(?:\s|$)/m.test(source);
}

function fieldsOf(source: string): Field[] {
  const fields: Field[] = [];
  source.split(/\r\n?|\n/).forEach((text, i) => {
    const start = /^\s*\\(\S+)(.*)/s.exec(text);
    if (start) fields.push({ marker: start[1], value: start[2], line: i + 1 });
    else if (fields.length > 0) fields[fields.length - 1].value += ` ${text}`;
  });
  return fields;
}

function meaningMarker(marker: string): { kind: MeaningKind; language: string } | undefined {
  const match = /^([gd])(?:([enr])|_(.+)|l)?$/i.exec(marker);
  if (!match || /^dl?$/i.test(marker)) return undefined;
  return {
    kind: match[1].toLowerCase() === 'g' ? 'glosses' : 'definitions',
    language: match[3] ?? MDF_LANGUAGES.get(match[2]?.toLowerCase()) ?? '',
  };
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

/** Reads a Toolbox (MDF) lexicon or FLEx's SFM export. */
export function readSfm(source: string, options: ReadOptions = {}): Dictionary {
  const bare = (marker: string): string => marker.replace(/^\\/, '').toLowerCase();
  const formMarker = bare(options.formField ?? 'lx');
  const glossMarker = options.glossField && bare(options.glossField);
  const variantMarkers = options.variantFields?.map(bare);
  const entries: DictionaryEntry[] = [];
  const mainEntries = new Map<DictionaryEntry, string>();
  let sense: Sense | undefined;
  let category: string | undefined;

  for (const field of fieldsOf(source)) {
    const marker = field.marker.toLowerCase();
    const text = (): string => fieldText(field.value, field.line);
    const entry = entries.at(-1);
    const meaning = glossMarker
      ? marker === glossMarker && { kind: 'glosses' as const, language: '' }
      : meaningMarker(field.marker);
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
      sense[meaning.kind].push({ text: text(), language: meaning.language, field: field.marker });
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
