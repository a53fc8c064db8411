import { assertSameSentenceCount, type Corpus, type Format } from '../format.js';
import { applyEdits, lineBreakOf } from '../lines.js';
import type { Sentence } from '../model.js';
import { styleOf } from '../shared/cells.js';
import { tally, withoutBlanks } from '../shared/choices.js';
import { cut, UNITS, type ColumnUnit } from './columns.js';
import { readFields } from './fields.js';
import { chooseMarkers, GUESS_MARKER, type MarkerOptions, type Markers } from './markers.js';
import { readRecord, type ReadRecord } from './read.js';
import { lineIn, readRecords } from './records.js';
import { recordEdits } from './update.js';
import { writeToolbox } from './write.js';

export type { ColumnUnit };

export interface ToolboxOptions extends MarkerOptions {
  /** What new columns are padded by. By default, whichever the file's own columns use. */
  columns?: ColumnUnit;
  /** The encoding that the file was decoded from. Outside UTF-8, columns count characters. */
  encoding?: string;
}

function chooseUnit(
  records: readonly ReadRecord[],
  markers: Markers,
  options: ToolboxOptions,
): ColumnUnit {
  if (options.columns) return options.columns;
  const bundles = records.flatMap((record) => record.bundles);
  const [bytes, characters] = UNITS.map(
    (unit) =>
      bundles.filter(({ bundle, anchor }) => {
        const glosses = lineIn(bundle, markers.gloss)?.value ?? '';
        return cut(bundle.words.value, anchor, unit) && cut(anchor, glosses, unit);
      }).length,
  );
  if (bytes !== characters) return bytes > characters ? 'bytes' : 'characters';
  return /^utf-?8$/i.test(options.encoding ?? 'utf-8') ? 'bytes' : 'characters';
}

function parse(source: string, options: ToolboxOptions) {
  const fields = readFields(source);
  const markers = chooseMarkers(fields, options);
  const records = readRecords(fields, markers).map((record) => readRecord(record, markers));
  return { fields, markers, records, unit: chooseUnit(records, markers, options) };
}

function read(source: string, options: ToolboxOptions = {}): Corpus {
  const { fields, markers, records, unit } = parse(source, options);
  const chosen = {
    recordMarker: markers.record,
    textTier: markers.words,
    morphTier: markers.morph,
    glossTier: markers.gloss,
    posTier: markers.partOfSpeech,
    translationTier: markers.translation,
  };
  const used = new Set([...Object.values(chosen), GUESS_MARKER, '_sh']);
  const unused = tally(fields.map(({ marker }) => marker).filter((marker) => !used.has(marker)));
  return {
    sentences: records.map((record) => record.sentence),
    problems: records.flatMap((record) => record.problems),
    choices: withoutBlanks({ ...chosen, columns: unit }),
    skipped: unused.map(([marker]) => `\\${marker}`),
  };
}

function update(
  source: string,
  sentences: readonly Sentence[],
  options: ToolboxOptions = {},
): string {
  const { markers, records, unit } = parse(source, options);
  assertSameSentenceCount(records.length, sentences.length);
  const words = records.flatMap((record) => record.bundles).flatMap((bundle) => bundle.words);
  const { onGlosses } = styleOf(words.map((word) => word.cells));
  const style = {
    markers,
    unit,
    lineBreak: lineBreakOf(source),
    onForms: true,
    onGlosses,
    compounds: 'own cell' as const,
  };
  return applyEdits(
    source,
    records.flatMap((record, i) => recordEdits(record, sentences[i], style)),
  );
}

/** Toolbox and Shoebox interlinear text. A `\guess` field lists the guesses in its sentence. */
export const toolbox: Format<ToolboxOptions> = {
  name: 'toolbox',
  extensions: ['.txt', '.toolbox', '.tbt', '.db', '.sfm'],
  detect: (source) =>
    !/^\s*[<{]/.test(source) &&
    (source.slice(0, 20_000).match(/^\uFEFF?[ \t]*\\[\w-]+(?=\s|$)/gm)?.length ?? 0) > 1,
  read,
  write: (sentences, options) => writeToolbox(sentences, options?.columns ?? 'bytes'),
  update,
};
