import { GlosskitError } from '@glosskit/core';
import { MOST_CELLS, MOST_COLUMNS } from '../csv/rows.js';
import { LIMITS } from '../limits.js';
import { detached, type XmlElement } from '../xml/index.js';
import {
  attributeOf,
  damaged,
  localName,
  parsePart,
  partNamed,
  partsNamed,
  unpack,
  type Files,
} from '../zip/archive.js';
import { placedCells, stringOf, valueOf } from './cells.js';

export interface Sheet {
  name: string;
  isHidden: boolean;
  /** The rows that the sheet stores, which may be blank. `line` is the row's number in Excel. */
  rows: { cells: string[]; line: number }[];
}

export interface SheetPart {
  name: string;
  isHidden: boolean;
  path: string;
}

/** The workbook's sheets of cells, in the order of their tabs, and where its shared strings are. */
export function partsOf(files: Files): { sheets: SheetPart[]; strings?: string } {
  const links = parsePart(files, 'xl/_rels/workbook.xml.rels').children.map(({ attributes }) => ({
    id: attributes.Id,
    type: attributes.Type?.split('/').at(-1),
    path: attributes.Target?.replace(/^(?!\/)/, '/xl/').slice(1) ?? '',
  }));
  const paths = new Map(
    links.filter(({ type }) => type === 'worksheet').map(({ id, path }) => [id, path]),
  );
  const listed = partsNamed(partNamed(parsePart(files, 'xl/workbook.xml'), 'sheets'), 'sheet');
  const sheets = listed.flatMap((sheet) => {
    const { name = '', state = 'visible' } = sheet.attributes;
    const path = paths.get(attributeOf(sheet, 'id'));
    return path ? { name, isHidden: state !== 'visible', path } : [];
  });
  if (sheets.length === 0) throw damaged('it has no sheets');
  if (new Set(sheets.map(({ path }) => path)).size < sheets.length)
    throw damaged('its sheets overlap');
  return { sheets, strings: links.find(({ type }) => type === 'sharedStrings')?.path };
}

/** Visits the elements of one name, holding only one at a time. Returns the rest of the tree. */
export function forEachPart(
  files: Files,
  path: string,
  name: string,
  visit: (element: XmlElement) => void,
): XmlElement {
  return parsePart(files, path, {
    take(element, ancestors) {
      const isWanted = ancestors.length <= 2 && localName(element.name) === name;
      if (isWanted) visit(element);
      return isWanted;
    },
  });
}

function tooLarge(limit: string, line: number): GlosskitError {
  const message = `The workbook is past the limit of ${limit}.`;
  return new GlosskitError({
    code: 'too-large',
    message,
    remedy: 'Split it, or remove columns.',
    line,
  });
}

export function readSheets(bytes: Uint8Array): Sheet[] {
  const files = unpack(bytes, /^xl\/(?!drawings|theme|pivot|calcChain|styles).*\.(?:xml|rels)$/);
  const { sheets, strings } = partsOf(files);
  const sharedStrings: string[] = [];
  if (strings)
    forEachPart(files, strings, 'si', (item) => sharedStrings.push(detached(stringOf(item))));
  let [count, characters] = [0, 0];
  return sheets.map(({ path, ...sheet }) => {
    const rows: Sheet['rows'] = [];
    forEachPart(files, path, 'row', (row) => {
      const line = Number(row.attributes.r) || (rows.at(-1)?.line ?? 0) + 1;
      const cells: string[] = [];
      for (const { cell, column } of placedCells(row)) {
        const value = valueOf(cell, sharedStrings);
        if (value === '') continue;
        if (column >= MOST_COLUMNS) throw tooLarge(`${MOST_COLUMNS} columns`, line);
        while (cells.length < column) cells.push('');
        cells[column] = value;
        // One shared string can stand in any number of cells.
        characters += value.length;
      }
      if ((count += cells.length + 1) > MOST_CELLS) throw tooLarge(`${MOST_CELLS} cells`, line);
      if (characters > LIMITS.fileBytes) throw tooLarge(`${LIMITS.fileBytes} characters`, line);
      rows.push({ cells, line });
    });
    return { ...sheet, rows };
  });
}
