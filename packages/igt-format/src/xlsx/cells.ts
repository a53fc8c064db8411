// How a sheet's XML spells cells.
import { escapeXml, type XmlElement } from '../xml/index.js';
import { partNamed, partsNamed } from '../zip/archive.js';

/** `C7` is in column 2. */
export function columnOf(reference: string): number {
  const letters = /^[A-Z]{1,3}/i.exec(reference)?.[0].toUpperCase() ?? 'A';
  return letters.split('').reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

export function lettersOf(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : lettersOf(Math.floor(column / 26) - 1) + last;
}

/** A row's cells, each with its column. One that gives no place follows the one before. */
export function placedCells(row: XmlElement): { cell: XmlElement; column: number }[] {
  let column = -1;
  return partsNamed(row, 'c').map((cell) => {
    column = cell.attributes.r ? columnOf(cell.attributes.r) : column + 1;
    return { cell, column };
  });
}

const unescaped = (text: string): string =>
  text.replace(/_x([0-9a-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** The text of a string, which may be in several runs of formatting. */
export function stringOf(holder: XmlElement | undefined): string {
  const runs = [holder, ...partsNamed(holder, 'r')];
  return unescaped(runs.map((run) => partNamed(run, 't')?.text ?? '').join(''));
}

export function valueOf(cell: XmlElement, sharedStrings: readonly string[]): string {
  const value = partNamed(cell, 'v')?.text ?? '';
  const formula = partNamed(cell, 'f')?.text;
  switch (cell.attributes.t) {
    case 's':
      return value === '' ? '' : (sharedStrings[Number(value)] ?? '');
    case 'inlineStr':
      return stringOf(partNamed(cell, 'is'));
    case 'b':
      return value === '1' ? 'TRUE' : 'FALSE';
    case 'e':
      // Excel takes a typed `-ni` or `=lo` for a formula, and keeps it as one.
      return value === '#NAME?' && formula ? formula.replace(/^(?![-+])/, '=') : '';
    case 'str':
    case 'd':
      return unescaped(value);
    default:
      // Excel shows 15 digits, and stores 1.1 as 1.1000000000000001.
      return /^-?\d+\.\d+$/.test(value) ? String(Number(Number(value).toPrecision(15))) : value;
  }
}

/** A cell that holds text as text, even if it starts with `=`. */
export function cellXml(reference: string, value: string, style?: string, prefix = ''): string {
  const tag = `${prefix}c r="${reference}"${style ? ` s="${escapeXml(style)}"` : ''}`;
  if (value === '') return `<${tag}/>`;
  const text = value.replace(
    /_(?=x[0-9a-fA-F]{4}_)|[^\P{Cc}\t\n]/gu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
  const content = `<${prefix}t xml:space="preserve">${escapeXml(text)}</${prefix}t>`;
  return `<${tag} t="inlineStr"><${prefix}is>${content}</${prefix}is></${prefix}c>`;
}
