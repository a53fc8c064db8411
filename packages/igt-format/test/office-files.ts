// Small workbooks and Word documents, laid out as Excel and Word save them.
import { strToU8, zipSync } from 'fflate';

export const zipped = (files: Record<string, string>): Uint8Array =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

/** A cell that starts with `<f>` is a formula with its value. All others are shared strings. */
export function workbook(sheets: Record<string, string[][]>): Uint8Array {
  const strings: string[] = [];
  const cell = (value: string, column: number, row: number): string => {
    const place = `r="${'ABCDEFGH'[column]}${row}"`;
    if (value.startsWith('<f>'))
      return `<c ${place} t="${value.includes('#') ? 'e' : 'n'}">${value}</c>`;
    return value && `<c ${place} s="1" t="s"><v>${strings.push(value) - 1}</v></c>`;
  };
  const parts = Object.values(sheets).map((rows, i) => {
    const xml = rows.map(
      (cells, r) =>
        `<row r="${r + 1}" spans="1:5">${cells.map((value, c) => cell(value, c, r + 1)).join('')}</row>`,
    );
    return [
      `xl/worksheets/s${i}.xml`,
      `<worksheet><dimension ref="A1:E${rows.length}"/><sheetData>${xml.join('')}</sheetData></worksheet>`,
    ];
  });
  const each = (item: (name: string, i: number) => string): string =>
    Object.keys(sheets).map(item).join('');
  return zipped({
    'xl/workbook.xml': `<workbook><sheets>${each((name, i) => `<sheet name="${name}" r:id="r${i}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="s" Type="x/sharedStrings" Target="/xl/sharedStrings.xml"/>
      ${each((_, i) => `<Relationship Id="r${i}" Type="x/worksheet" Target="worksheets/s${i}.xml"/>`)}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${strings.map((text) => `<si><r><t>${text[0]}</t></r><r><t>${text.slice(1)}</t></r></si>`).join('')}</sst>`,
    'xl/media/image1.png': 'a picture',
    ...(Object.fromEntries(parts) as Record<string, string>),
  });
}

export const paragraph = (text: string, properties = ''): string =>
  `<w:p><w:pPr>${properties}<w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>${text.replaceAll('\t', '</w:t><w:tab/><w:t>')}</w:t></w:r></w:p>`;

export const tableRow = (...cells: string[]): string =>
  `<w:tr>${cells
    .map(
      (cell) =>
        `<w:tc>${cell
          .split('\n')
          .map((text) => paragraph(text))
          .join('')}</w:tc>`,
    )
    .join('')}</w:tr>`;

export const wordDocument = (body: string): Uint8Array =>
  zipped({
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    'word/styles.xml':
      '<w:styles><w:style w:styleId="H"><w:name w:val="heading 1"/></w:style></w:styles>',
  });
