import {
  allText,
  childNamed,
  childrenNamed,
  detached,
  parseXml,
  rootName,
} from '@glosskit/igt-format/xml';
import type { XmlElement } from '@glosskit/igt-format/xml';
import { fieldText, finishDictionary, newEntry } from './dictionary.js';
import type { Dictionary, DictionaryEntry, Meaning, ReadOptions, Sense } from './dictionary.js';

export function isLift(source: string): boolean {
  return rootName(source) === 'lift';
}

function forEachEntry(source: string, visit: (entry: XmlElement) => void): void {
  // An XML declaration must come first; blank lines above it are kept for their line numbers.
  parseXml(source.replace(/^\uFEFF?(\s+)<\?xml[^>]*>/, '$1'), {
    keepsSpace: true,
    take(element, ancestors) {
      if (ancestors.length === 1 && element.name === 'entry') visit(element);
      return ancestors.length === 1;
    },
  });
}

function textIn(holder: XmlElement): string {
  const text = childNamed(holder, 'text');
  return text ? detached(fieldText(allText(text), holder.line)) : '';
}

function textsOf(holders: XmlElement[]): Meaning[] {
  return holders
    .map((holder) => ({
      text: textIn(holder),
      language: holder.attributes.lang ?? '',
    }))
    .filter(({ text, language }) => text !== '' && !language.endsWith('-x-audio'));
}

const formsIn = (parents: XmlElement[]): Meaning[] =>
  textsOf(parents.flatMap((parent) => childrenNamed(parent, 'form')));

const traitOf = (element: XmlElement, name: string): string | undefined =>
  childrenNamed(element, 'trait').find((trait) => trait.attributes.name === name)?.attributes.value;

function sensesOf(parent: XmlElement, inherited?: string): Sense[] {
  return parent.children
    .filter(({ name }) => name === 'sense' || name === 'subsense')
    .flatMap((sense) => {
      const category = childrenNamed(sense, 'grammatical-info')[0]?.attributes.value || inherited;
      const glosses = textsOf(childrenNamed(sense, 'gloss')).map((gloss) => ({
        ...gloss,
        field: `gls-${gloss.language}`,
        isWhole: true,
      }));
      const definitions = formsIn(childrenNamed(sense, 'definition'));
      return [{ glosses, definitions, category }, ...sensesOf(sense, category)];
    });
}

function entryOf(element: XmlElement): DictionaryEntry {
  const forms = ['lexical-unit', 'citation', 'variant'].flatMap((name) =>
    formsIn(childrenNamed(element, name)),
  );
  // A lexical unit may also be written in an analysis language; other scripts share a first subtag.
  const languageOf = (form?: Meaning): string | undefined => form?.language.split('-')[0];
  const vernacular = (list: Meaning[]): string[] =>
    list.filter((form) => languageOf(form) === languageOf(forms[0])).map((form) => form.text);
  const [headword = '', ...variants] = vernacular(forms);
  const plurals = childrenNamed(element, 'field').filter((field) =>
    /^plural/i.test(field.attributes.type ?? field.attributes.name ?? ''),
  );
  return {
    ...newEntry(headword, element.line),
    variants,
    plurals: vernacular(formsIn(plurals)),
    senses: sensesOf(element),
    morphType: traitOf(element, 'morph-type'),
    homograph: element.attributes.order === '0' ? undefined : element.attributes.order,
  };
}

/** FLEx exports a variant as an entry of its own that points to the main one. */
function mainEntryId(element: XmlElement): string | undefined {
  return childrenNamed(element, 'relation').find(
    (relation) =>
      traitOf(relation, 'variant-type') !== undefined || relation.attributes.type === 'main',
  )?.attributes.ref;
}

/** Reads a LIFT lexicon, as FLEx, WeSay and The Combine export it. Deleted entries are left out. */
export function readLift(source: string, options: ReadOptions = {}): Dictionary {
  const entries: DictionaryEntry[] = [];
  const byId = new Map<string, DictionaryEntry>();
  const variantEntries = new Map<DictionaryEntry, string>();
  forEachEntry(source, (element) => {
    const { id, guid, dateDeleted } = element.attributes;
    if (dateDeleted) return;
    const entry = entryOf(element);
    entries.push(entry);
    for (const key of [id, guid]) if (key) byId.set(key.normalize(), entry);
    const mainId = mainEntryId(element);
    if (mainId && entry.senses.length === 0) variantEntries.set(entry, mainId.normalize());
  });
  for (const [entry, mainId] of variantEntries) entry.senses = byId.get(mainId)?.senses ?? [];
  return finishDictionary(entries, options);
}
