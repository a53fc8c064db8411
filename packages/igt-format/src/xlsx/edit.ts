// Changes cells in a sheet's XML, and keeps everything else in the workbook as it is.
import type { CellEdit } from '../csv/edits.js';
import { applyEdits, type Edit } from '../lines.js';
import type { XmlElement } from '../xml/index.js';
import { damaged, pack, partNamed, textOf, unpack } from '../zip/archive.js';
import { cellXml, columnOf, lettersOf, placedCells } from './cells.js';
import { forEachPart, partsOf } from './workbook.js';

function rowEdit(source: string, row: XmlElement, line: number, values: Map<number, string>): Edit {
  const prefix = row.name.slice(0, -'row'.length);
  const placed = placedCells(row);
  const cells = new Map(
    placed.map(({ cell, column }) => [column, source.slice(cell.start, cell.end)]),
  );
  for (const [column, value] of values) {
    const nearest = placed.findLast((own) => own.column <= column);
    // A formula is a person's work, whatever it shows.
    if (nearest?.column === column && partNamed(nearest.cell, 'f')) continue;
    cells.set(column, cellXml(lettersOf(column) + line, value, nearest?.cell.attributes.s, prefix));
  }
  const tag = source.slice(row.start, row.contentStart).replace(/\sspans="[^"]*"|\/(?=>$)/g, '');
  const content = [...cells].sort(([a], [b]) => a - b).map(([, xml]) => xml);
  const rest = source.slice(placed.at(-1)?.cell.end ?? row.contentStart, row.contentEnd);
  return { start: row.start, end: row.end, text: `${tag}${content.join('')}${rest}</${row.name}>` };
}

/** Some programs read no further than the range that a sheet declares. */
function widened(source: string, dimension: XmlElement, lastColumn: number): Edit {
  const { start, end } = dimension;
  const text = source
    .slice(start, end)
    .replace(/ref="([A-Z]+\d+)(?::([A-Z]+\d+))?"/, (all, from: string, to?: string) =>
      columnOf(to ?? from) < lastColumn
        ? `ref="${from}:${(to ?? from).replace(/[A-Z]+/, lettersOf(lastColumn))}"`
        : all,
    );
  return { start, end, text };
}

export function editSheet(bytes: Uint8Array, name: string, edits: readonly CellEdit[]): Uint8Array {
  if (edits.length === 0) return bytes;
  const files = unpack(bytes);
  const path = partsOf(files).sheets.find((sheet) => sheet.name === name)?.path;
  if (!path) throw damaged(`it has no sheet "${name}"`);
  const byRow = new Map<number, Map<number, string>>();
  for (const { row, column, value } of edits)
    byRow.set(row, (byRow.get(row) ?? new Map<number, string>()).set(column, value));
  const source = textOf(files, path);
  const changes: Edit[] = [];
  let [index, line] = [0, 0];
  const sheet = forEachPart(files, path, 'row', (row) => {
    line = Number(row.attributes.r) || line + 1;
    const values = byRow.get(index++);
    if (values) changes.push(rowEdit(source, row, line, values));
  });
  const dimension = partNamed(sheet, 'dimension');
  if (dimension)
    changes.push(
      widened(
        source,
        dimension,
        edits.reduce((last, { column }) => Math.max(last, column), 0),
      ),
    );
  return pack({ ...files, [path]: new TextEncoder().encode(applyEdits(source, changes)) });
}
