import {
  assertSameSentenceCount,
  updatedBy,
  type Corpus,
  type Format,
  type WriteOptions,
} from '../format.js';
import { GAP } from '../leipzig.js';
import { lineBreakOf, type Edit } from '../lines.js';
import type { Sentence } from '../model.js';
import { readFields } from '../sfm/index.js';
import { withoutBlanks } from '../shared/choices.js';
import { assertFewEnough } from '../shared/size.js';
import type { ColumnUnit } from './columns.js';
import { chooseMarkers, type MarkerOptions } from './markers.js';
import { readRecord } from './read.js';
import { countRecords, readRecords } from './records.js';
import { knownClasses, lineNames, sampleBundles, unitOf, wordStyleOf } from './style.js';
import { unmarkedParagraphs } from './unmarked.js';
import { recordEdits } from './update.js';
import { writeToolbox } from './write.js';

export type { ColumnUnit };

export interface ToolboxOptions extends MarkerOptions {
  /** What new columns are padded by. By default, whichever the file's own columns use. */
  columns?: ColumnUnit;
  /** The encoding that the file was decoded from. Outside UTF-8, columns count characters. */
  encoding?: string;
}

function parse(source: string, options: ToolboxOptions) {
  const fields = readFields(source);
  const markers = chooseMarkers(fields, options);
  const valuesOf = (keeps: (marker: string) => boolean): string[] =>
    fields.filter(({ marker }) => keeps(marker)).map(({ value }) => value);
  assertFewEnough(source.length, () => ({
    words: valuesOf(
      (marker) => marker === (markers.rows.get('words') ?? markers.rows.get('morph')),
    ),
    aligned: valuesOf((marker) => markers.keys.has(marker) || marker === markers.transcription),
  }));
  const sample = sampleBundles(fields, markers);
  const usual = /^utf-?8$/i.test(options.encoding ?? 'utf-8') ? 'bytes' : 'characters';
  const unit = options.columns ?? unitOf(sample) ?? usual;
  return { fields, markers, sample, unit, known: knownClasses(fields, markers) };
}

function read(source: string, options: ToolboxOptions = {}): Corpus {
  const { fields, markers, unit, known } = parse(source, options);
  const [sentences, problems]: [Sentence[], Corpus['problems']] = [
    [],
    [...markers.problems, ...unmarkedParagraphs(source, fields)],
  ];
  for (const record of readRecords(fields, markers)) {
    const own = readRecord(record, markers, known);
    sentences.push(own.sentence);
    for (const problem of own.problems) problems.push(problem);
  }
  const { uses, rows, record, translation, speaker, start, end, guess } = markers;
  const nameOf = (marker?: string): string | undefined => uses.get(marker ?? '')?.name ?? marker;
  const used = new Set([...rows.values(), record, translation, speaker, start, end, guess]);
  const unused = [...uses].filter(([marker, { filled }]) => filled > 0 && !used.has(marker));
  const choices = withoutBlanks({
    recordMarker: nameOf(record),
    textTier: nameOf(rows.get('words')),
    morphTier: nameOf(rows.get('morph')),
    glossTier: nameOf(rows.get('gloss')),
    posTier: nameOf(rows.get('pos')),
    translationTier: nameOf(translation),
    columns: unit,
  });
  return { sentences, problems, choices, skipped: unused.map(([, { name }]) => `\\${name}`) };
}

function editsOf(
  source: string,
  sentences: readonly Sentence[],
  options: ToolboxOptions & WriteOptions = {},
): Edit[][] {
  const { fields, markers, sample, unit, known } = parse(source, options);
  assertSameSentenceCount(countRecords(fields, markers), sentences.length);
  const style = {
    ...wordStyleOf(sample, markers, known),
    markers,
    names: lineNames(sentences, markers),
    known,
    unit,
    lineBreak: lineBreakOf(source),
  };
  return Array.from(readRecords(fields, markers), (record, i): Edit[] => {
    const own = recordEdits(source, readRecord(record, markers, known), sentences[i], style);
    if (own) return own;
    options.onProblem?.({
      code: 'not-written',
      message:
        'This sentence was left as it was, because its lines do not show where a change belongs.',
      remedy: `Align the lines, or put ${GAP} where a morph or gloss is missing.`,
      line: record.fields[0].line,
    });
    return [];
  });
}

/** Toolbox and Shoebox interlinear text. A `\guess` field lists the guesses in its sentence. */
export const toolbox: Format<ToolboxOptions> = {
  name: 'toolbox',
  extensions: ['.txt', '.toolbox', '.tbt', '.sfm', '.db'],
  detect: (source) =>
    !/^\s*[<{]/.test(source) &&
    (source.slice(0, 20_000).match(/^\uFEFF?[ \t]*\\[\p{L}\d_-]+(?=\s|$)/gmu)?.length ?? 0) > 1,
  read,
  write: (sentences, options) => writeToolbox(sentences, options?.columns ?? 'bytes'),
  ...updatedBy(editsOf),
};
