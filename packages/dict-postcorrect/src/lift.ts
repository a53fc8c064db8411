import { GlosskitError } from '@glosskit/core';
import { SaxesParser } from 'saxes';
import { DICTIONARY_LIMITS, fieldText, finishDictionary, newEntry } from './dictionary.js';
import type { Dictionary, DictionaryEntry, Meaning, ReadOptions, Sense } from './dictionary.js';

interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Element[];
  /** For `<text>`: its content, with that of its spans. */
  text: string;
  line: number;
}

export function isLift(source: string): boolean {
  return /^\s*</.test(source) && /<lift[\s>]/.test(source);
}

function forEachEntry(source: string, visit: (entry: Element) => void): void {
  const parser = new SaxesParser();
  const open: Element[] = [];
  const addText = (text: string): void => {
    const holder = open.findLast((element) => element.name === 'text');
    if (holder) holder.text += text;
  };
  const refuse = (code: string, message: string): never => {
    const remedy = 'Export the dictionary as LIFT again.';
    throw new GlosskitError({ code, message, remedy, line: parser.line });
  };
  parser.on('error', ({ message }) =>
    refuse('invalid-xml', `This is not well-formed XML: ${message.replace(/^\d+:\d+: /, '')}`),
  );
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length === DICTIONARY_LIMITS.xmlDepth) {
      refuse('too-large', `The XML is nested deeper than the limit of ${open.length} levels.`);
    }
    const element: Element = { name, attributes, children: [], text: '', line: parser.line };
    if (open.length > 1) open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    const element = open.pop();
    if (element?.name === 'entry' && open.length === 1) visit(element);
  });
  parser.write(source.trimStart() === source ? source : movedDeclaration(source)).close();
}

/** An XML declaration must come first; blank lines above it are kept for their line numbers. */
function movedDeclaration(source: string): string {
  return source.replace(/^\uFEFF?(\s*)<\?xml[^>]*>/, '$1');
}

const childrenNamed = (element: Element, ...names: string[]): Element[] =>
  element.children.filter((child) => names.includes(child.name));

function textsOf(holders: Element[]): Meaning[] {
  return holders
    .map((holder) => ({
      text: fieldText(childrenNamed(holder, 'text')[0]?.text ?? '', holder.line),
      language: holder.attributes.lang ?? '',
    }))
    .filter(({ text, language }) => text !== '' && !language.endsWith('-x-audio'));
}

const formsIn = (parents: Element[]): Meaning[] =>
  textsOf(parents.flatMap((parent) => childrenNamed(parent, 'form')));

const traitOf = (element: Element, name: string): string | undefined =>
  childrenNamed(element, 'trait').find((trait) => trait.attributes.name === name)?.attributes.value;

function sensesOf(parent: Element, inherited?: string): Sense[] {
  return childrenNamed(parent, 'sense', 'subsense').flatMap((sense) => {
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

function entryOf(element: Element): DictionaryEntry {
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
function mainEntryId(element: Element): string | undefined {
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
