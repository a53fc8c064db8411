import { escapeXml } from '../xml/index.js';
import { pack } from '../zip/archive.js';
import { cellXml, lettersOf } from './cells.js';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const LINK_TYPES = `${SCHEMAS}/officeDocument/2006/relationships`;

/** Every cell has Excel's Text format, so that a suffix typed into one later is not taken for a formula. */
const [TEXT, HEADING] = ['1', '2'];
const STYLES = `<styleSheet ${MAIN}>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="3"><xf xfId="0"/><xf xfId="0" numFmtId="49" applyNumberFormat="1"/><xf xfId="0" numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

function links(...targets: [type: string, path: string][]): string {
  const items = targets.map(
    ([type, path], i) =>
      `<Relationship Id="rId${i + 1}" Type="${LINK_TYPES}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

const contentType = (path: string, type: string): string =>
  `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;

const CONTENT_TYPES = `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
${contentType('workbook.xml', 'sheet.main')}${contentType('worksheets/sheet1.xml', 'worksheet')}${contentType('styles.xml', 'styles')}
</Types>`;

function sheetXml(rows: readonly (readonly string[])[]): string {
  const columns = (rows.at(0) ?? ['']).map((_, i) => {
    const longest = Math.max(0, ...rows.slice(0, 100).map((cells) => cells.at(i)?.length ?? 0));
    return `<col min="${i + 1}" max="${i + 1}" width="${Math.min(60, longest + 4)}" style="${TEXT}" customWidth="1"/>`;
  });
  const content = rows.map((cells, row) => {
    const xml = cells.map(
      (value, i) => value && cellXml(lettersOf(i) + (row + 1), value, row === 0 ? HEADING : TEXT),
    );
    return `<row r="${row + 1}">${xml.join('')}</row>`;
  });
  return `<worksheet ${MAIN}><cols>${columns.join('')}</cols><sheetData>${content.join('')}</sheetData></worksheet>`;
}

export function createWorkbook(rows: readonly (readonly string[])[], name: string): Uint8Array {
  const parts = {
    '[Content_Types].xml': CONTENT_TYPES,
    '_rels/.rels': links(['officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${LINK_TYPES}"><sheets><sheet name="${escapeXml(name)}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': links(
      ['worksheet', 'worksheets/sheet1.xml'],
      ['styles', 'styles.xml'],
    ),
    'xl/styles.xml': STYLES,
    'xl/worksheets/sheet1.xml': sheetXml(rows),
  };
  const encode = (xml: string): Uint8Array =>
    new TextEncoder().encode(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${xml}`);
  return pack(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, encode(xml)])));
}
