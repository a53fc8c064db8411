import type { BinaryFormat, Corpus } from '../format.js';
import { isWordList } from '../formats/dictionaries.js';
import { gridEdits, gridOf, looksLikeCorpus, readGrid } from '../grid/index.js';
import { assertNotStacked, readStacked } from '../grid/stacked.js';
import { assertTextWithinLimits } from '../limits.js';
import { dictionaryAsText, type TierOptions } from '../shared/choices.js';
import {
  createWorkbook,
  editSheet,
  isWorkbook,
  readSheets,
  sheetNamed,
  unreadSheets,
  type Sheet,
} from './sheets.js';

export * from './sheets.js';

export interface XlsxOptions extends TierOptions {
  /** A sheet's name, or its number from 1. By default, the first that has sentences. */
  sheet?: string;
}

const listsWords = ({ rows }: Sheet): boolean =>
  isWordList(rows.slice(0, 200).map(({ cells }) => cells));

/** The sheet to read, and the others that could be. */
async function chooseSheet(bytes: Uint8Array, options: XlsxOptions): Promise<[Sheet, ...Sheet[]]> {
  const sheets = await readSheets(bytes);
  if (options.sheet !== undefined) return [sheetNamed(sheets, options.sheet)];
  const filled = sheets.filter(
    ({ isHidden, rows }) => !isHidden && rows.some(({ cells }) => cells.length > 0),
  );
  const stacked = filled.filter(({ rows }) => readStacked(rows.slice(0, 100), options));
  const texts = filled.filter(
    (sheet) => options.textTier !== undefined || stacked.includes(sheet) || !listsWords(sheet),
  );
  const corpora = texts.filter(
    (sheet) => stacked.includes(sheet) || looksLikeCorpus(sheet.rows, options),
  );
  const wordList = corpora.length === 0 && filled.find((sheet) => !texts.includes(sheet));
  if (wordList)
    throw dictionaryAsText(`its sheet "${wordList.name}" lists words and their meanings`);
  const [first = sheets[0], ...others] = corpora.length > 0 ? corpora : texts;
  return [first, ...others];
}

async function read(bytes: Uint8Array, options: XlsxOptions = {}): Promise<Corpus> {
  const [sheet, ...others] = await chooseSheet(bytes, options);
  assertTextWithinLimits(
    [sheet.name, ...sheet.rows.map(({ cells }) => cells.join(' '))].join('\n'),
  );
  const corpus = readStacked(sheet.rows, options) ?? readGrid(sheet.rows, options);
  return {
    ...corpus,
    choices: { sheet: sheet.name, ...corpus.choices },
    problems: [...unreadSheets(sheet, others), ...corpus.problems],
  };
}

/** An Excel workbook with one sentence a row, in the same columns as CSV. */
export const xlsx: BinaryFormat<XlsxOptions> = {
  name: 'xlsx',
  extensions: ['.xlsx'],
  detect: isWorkbook,
  read,
  write: (sentences) => createWorkbook(gridOf(sentences), 'Sentences'),
  async update(bytes, sentences, options = {}) {
    const [{ name, rows }] = await chooseSheet(bytes, options);
    assertNotStacked(rows, options);
    return editSheet(bytes, name, gridEdits(rows, sentences, options));
  },
};
