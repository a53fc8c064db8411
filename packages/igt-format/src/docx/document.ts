// Turns a Word document into lines of text: one for each paragraph and for each row of a table.
import { counterOf } from '../manuscript/size.js';
import { detached, type XmlElement } from '../xml/index.js';
import {
  attributeOf,
  damaged,
  localName,
  parsePart,
  partNamed,
  partsNamed,
  unpack,
} from '../zip/archive.js';

export interface DocumentLine {
  /** The cells of a table's row are separated by tabs. */
  text: string;
  isRow?: boolean;
  isHeading?: boolean;
  /** Word numbers it automatically, so its number is not in its text. */
  isNumbered?: boolean;
}

interface Style {
  isCapital?: boolean;
  isHeading?: boolean;
  isNumbered?: boolean;
}
type Styles = Map<string | undefined, Style>;

function isOn(properties: XmlElement | undefined, ...names: string[]): boolean | undefined {
  const flags = names.flatMap((name) => partsNamed(properties, name));
  return flags.length > 0
    ? flags.some((flag) => !/^(?:0|false|off)$/.test(attributeOf(flag, 'val') ?? ''))
    : undefined;
}

const valueIn = (parent: XmlElement | undefined, name: string): string | undefined =>
  attributeOf(partNamed(parent, name), 'val');

function isNumbered(properties: XmlElement | undefined): boolean | undefined {
  const list = valueIn(partNamed(properties, 'numPr'), 'numId');
  return list === undefined ? undefined : list !== '0';
}

function stylesOf(root: XmlElement | undefined): Styles {
  const styles: Styles = new Map();
  for (const style of partsNamed(root, 'style')) {
    const base = styles.get(valueIn(style, 'basedOn'));
    styles.set(attributeOf(style, 'styleId') ?? '', {
      isCapital: isOn(partNamed(style, 'rPr'), 'smallCaps', 'caps') ?? base?.isCapital,
      isHeading: /^(?:heading|title|subtitle|toc|caption)/i.test(valueIn(style, 'name') ?? ''),
      isNumbered: isNumbered(partNamed(style, 'pPr')) ?? base?.isNumbered,
    });
  }
  return styles;
}

const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);
/** Deleted text, drawings and their fallbacks, and the settings of paragraphs. */
const UNPRINTED = /^(?:del|moveFrom|drawing|pict|AlternateContent|pPr|rPr|sdtPr)$/;

function textIn(element: XmlElement, styles: Styles): string {
  const name = localName(element.name);
  if (UNPRINTED.test(name)) return '';
  if (name === 't') return element.text;
  const text =
    CHARACTERS.get(name) ?? element.children.map((child) => textIn(child, styles)).join('');
  const properties = name === 'r' ? partNamed(element, 'rPr') : undefined;
  if (!properties) return text;
  const isIndex =
    valueIn(properties, 'vertAlign') === 'subscript' && /^\*?[i-k](?:\/\*?[i-m])*$/.test(text);
  if (isIndex || isOn(properties, 'vanish')) return '';
  const isCapital =
    isOn(properties, 'smallCaps', 'caps') ?? styles.get(valueIn(properties, 'rStyle'))?.isCapital;
  return isCapital ? text.toUpperCase() : text;
}

function paragraphLines(paragraph: XmlElement, styles: Styles): DocumentLine[] {
  const properties = partNamed(paragraph, 'pPr');
  const style = styles.get(valueIn(properties, 'pStyle'));
  const numbered = !style?.isHeading && (isNumbered(properties) ?? style?.isNumbered);
  const content = detached(textIn(paragraph, styles));
  return content
    .split('\n')
    .map((text, i) => ({ text, isHeading: style?.isHeading, isNumbered: numbered && i === 0 }));
}

const WIDEST_SPAN = 63;

/** A row whose cells each hold a word above its gloss gives a line for each. */
function rowLines(cells: DocumentLine[][]): DocumentLine[] {
  if (cells.length === 1) return cells[0];
  const height = cells.reduce((most, lines) => Math.max(most, lines.length), 0);
  if (cells.length > WIDEST_SPAN * 4 || height > 20) return cells.flat();
  return Array.from({ length: height }, (_, i) => ({
    text: cells.map((lines) => lines.at(i)?.text.trim() ?? '').join('\t'),
    isRow: true,
    isNumbered: cells[0].at(i)?.isNumbered,
  }));
}

export function linesOfDocument(bytes: Uint8Array): DocumentLine[] {
  const files = unpack(bytes, /^word\/(?:document\d*|styles)\.xml$/);
  const path = Object.keys(files).find((name) => name.includes('document'));
  if (!path) throw damaged('it has no text');
  const styles = stylesOf(files['word/styles.xml'] && parsePart(files, 'word/styles.xml'));
  // Each paragraph, cell and row is turned into lines as it ends, and these wait for what holds it.
  const held = new Map<XmlElement | undefined, DocumentLine[][]>();
  const release = (holder?: XmlElement): DocumentLine[][] => {
    const items = held.get(holder) ?? [];
    held.delete(holder);
    return items;
  };
  const countLines = counterOf('lines');
  parsePart(files, path, {
    take(element, ancestors) {
      const name = localName(element.name);
      if (!/^(?:p|tc|tr|tbl)$/.test(name)) return false;
      const holder = ancestors.findLast((own) => /^(?:tc|tr|tbl)$/.test(localName(own.name)));
      const add = (lines: DocumentLine[]): unknown =>
        held.get(holder)?.push(lines) ?? held.set(holder, [lines]);
      const inner = release(element);
      if (ancestors.some((own) => localName(own.name) === 'Fallback')) return true;
      const lines = name === 'p' ? paragraphLines(element, styles) : undefined;
      countLines(lines?.length ?? Number(inner.length === 0));
      add(lines ?? (name === 'tr' ? rowLines(inner) : inner.flat()));
      const span = name === 'tc' ? Number(valueIn(partNamed(element, 'tcPr'), 'gridSpan')) : 1;
      for (let i = 1; i < Math.min(span, WIDEST_SPAN); i++) add([]);
      return true;
    },
  });
  return release().flat();
}
