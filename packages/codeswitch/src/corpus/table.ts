import { GlosskitError } from '@glosskit/core';
import { CONLLU_COLUMNS, GUA_SPA_COLUMNS, formatConllu } from '@glosskit/conllu';
import { getMisc, joinTag, lineOfRow, rangeOf, rowKind, setMisc } from '@glosskit/conllu';
import { splitTag, wordsOf } from '@glosskit/conllu';
import type { ConlluDocument, ConlluSentence, Row } from '@glosskit/conllu';
import { LAYERS, OUTSIDE, SPAN_LAYERS, UNMARKED } from '../model.js';
import type { Labels, Layer, Sentence, Token } from '../model.js';
import { assertTokenCount } from '../tokenize.js';

export type TableFormat = 'conllu' | 'gua-spa';

const MISC_KEYS: Record<Layer, string> = {
  language: 'Lang',
  entity: 'NamedEntity',
  codeClass: 'CodeClass',
};

const hasWords = (sentence: ConlluSentence): boolean => wordsOf(sentence).length > 0;

function labelsInTag(cell = '_'): Partial<Labels> {
  const tag = cell.trim().normalize().toLowerCase();
  if (tag === '_' || tag === '') return {};
  const parts = splitTag(tag);
  const labels: Partial<Labels> = { language: parts.language };
  for (const layer of SPAN_LAYERS) if (parts[layer] !== OUTSIDE) labels[layer] = parts[layer];
  return labels;
}

function labelsInMisc(row: Row, line?: number): Partial<Labels> {
  const labels: Partial<Labels> = {};
  for (const layer of LAYERS) {
    const label = getMisc(row, MISC_KEYS[layer])?.trim().normalize();
    if (!label) continue;
    if (layer !== 'language' && !/^(?:O$|[BI]-.)/.test(label)) {
      const message = `${MISC_KEYS[layer]}=${label} is not a span label.`;
      const remedy = 'Write B-class on the first word of a span and I-class on the rest.';
      throw new GlosskitError({ code: 'invalid-label', message, remedy, line });
    }
    labels[layer] = label;
  }
  return labels;
}

/** The text is the surface tokens, spaced as the file says. Words share their multiword token's place. */
function readSentence(source: ConlluSentence, format: TableFormat): Sentence {
  const tokens: Token[] = [];
  let text = '';
  let gap = '';
  let surface = { start: 0, end: 0, lastWord: 0, row: {} as Row };
  source.rows.forEach((row, index) => {
    const kind = rowKind(row);
    if (kind === 'empty') return;
    const form = row.FORM ?? '_';
    if (tokens.length >= surface.lastWord) {
      text += gap + form;
      gap = getMisc(row, 'SpaceAfter') === 'No' ? '' : ' ';
      const lastWord = kind === 'multiword' ? rangeOf(row)[1] : 0;
      surface = { start: text.length - form.length, end: text.length, lastWord, row };
    }
    if (kind === 'multiword') return;
    const labels =
      format === 'gua-spa'
        ? labelsInTag(row.TAG)
        : {
            language: getMisc(surface.row, 'Lang')?.trim() || undefined,
            ...labelsInMisc(row, lineOfRow(source, index)),
          };
    assertTokenCount(
      tokens.push({ form, start: surface.start, end: surface.end, ...labels }),
      source.line,
    );
  });
  return { text, tokens, line: source.line };
}

export const formatOf = ({ dialect }: ConlluDocument): TableFormat =>
  dialect === 'gua-spa' ? dialect : 'conllu';

function assertColumn({ columns }: ConlluDocument, column: string): void {
  if (columns.includes(column)) return;
  throw new GlosskitError({
    code: 'missing-column',
    message: `The file has no ${column} column.`,
    remedy: 'Add one, and name it in global.columns.',
    line: 1,
  });
}

export function readTable(document: ConlluDocument): Sentence[] {
  assertColumn(document, 'FORM');
  return document.sentences.filter(hasWords).map((each) => readSentence(each, formatOf(document)));
}

function labelRow(row: Row, token: Token, format: TableFormat): Row {
  if (format === 'gua-spa') {
    if (token.language === undefined) return { ID: row.ID, FORM: row.FORM };
    const tag = joinTag({ ...token, language: token.language });
    return row.TAG?.trim().normalize().toLowerCase() === tag ? row : { ...row, TAG: tag };
  }
  const written = labelsInMisc(row);
  return LAYERS.reduce((result, layer) => {
    const label = token[layer];
    if (label === written[layer]) return result;
    const isImplied = label === (layer === 'language' ? UNMARKED : OUTSIDE);
    return setMisc(result, MISC_KEYS[layer], isImplied ? undefined : label);
  }, row);
}

/** Puts the sentences' labels into the file that they were read from, and changes nothing else. */
export function updateTable(document: ConlluDocument, sentences: readonly Sentence[]): string {
  const format = formatOf(document);
  if (format === 'conllu') assertColumn(document, 'MISC');
  const sources = document.sentences.filter(hasWords);
  const isSameShape =
    sources.length === sentences.length &&
    sources.every((source, index) => wordsOf(source).length === sentences[index].tokens.length);
  if (!isSameShape) {
    throw new GlosskitError({
      code: 'different-text',
      message: 'These are not the sentences that the file holds.',
      remedy: 'Write them as a new file, with formatSentences.',
    });
  }
  let next = 0;
  const updated = document.sentences.map((source) => {
    if (!hasWords(source)) return source;
    const { tokens } = sentences[next++];
    let word = 0;
    const rows = source.rows.map((row) =>
      rowKind(row) === 'word' ? labelRow(row, tokens[word++], format) : row,
    );
    return { ...source, rows };
  });
  return formatConllu({ ...document, sentences: updated });
}

export function formatTable(sentences: readonly Sentence[], format: TableFormat): string {
  const written = sentences.map(({ text, tokens }, index) => {
    const rows = tokens.map((token, at) => {
      const isJoined = tokens.at(at + 1)?.start === token.end;
      const row = { ID: `${at + 1}`, FORM: token.form, MISC: isJoined ? 'SpaceAfter=No' : '_' };
      return labelRow(row, token, format);
    });
    const oneLine = text.replace(/\s+/g, ' ').trim();
    const comments =
      format === 'gua-spa'
        ? [`#s${index + 1}: ${oneLine}`]
        : [`# sent_id = ${index + 1}`, `# text = ${oneLine}`];
    return { comments, rows };
  });
  const columns = format === 'gua-spa' ? GUA_SPA_COLUMNS : CONLLU_COLUMNS;
  return formatConllu({ columns, sentences: written });
}
