import { oneLine, type Edit } from '../lines.js';
import type { Sentence, Word } from '../model.js';
import type { Field } from '../sfm/index.js';
import { assertSameWordCount } from '../shared/changes.js';
import { noteFor } from '../shared/read-back.js';
import { sameWord } from '../shared/same-word.js';
import { isNoteField, type ReadRecord } from './read.js';
import { valueOf, type Bundle } from './records.js';
import { rewrite, type FileStyle } from './revise.js';
import type { Rewritten } from './rewrite.js';

/** Edits one record's fields. */
class FieldEditor {
  readonly edits: Edit[] = [];

  constructor(
    private readonly source: string,
    private readonly lineBreak: string,
  ) {}

  set(field: Field, value: string): void {
    if (value.trimEnd() !== field.value.trimEnd())
      this.edits.push({ start: field.start, end: field.end, text: ` ${value}` });
  }

  addAfter({ end }: Field, name: string, value: string): void {
    this.edits.push({ start: end, end, text: `${this.lineBreak}\\${name} ${value}` });
  }

  /** Takes the line break before the field with it. */
  remove({ start, end }: Field): void {
    let from = start;
    while (from > 0 && !/[\r\n]/.test(this.source[from])) from--;
    if (this.source[from] === '\n' && this.source[from - 1] === '\r') from--;
    this.edits.push({ start: from, end, text: '' });
  }
}

function writeLines(
  editor: FieldEditor,
  bundle: Bundle,
  values: Rewritten,
  { names }: FileStyle,
): void {
  let previous = bundle.fields[0];
  for (const [key, name] of names) {
    const [fields, value] = [bundle.lines.get(key), values.get(key)];
    if (value && !fields) editor.addAfter(previous, name, value);
    if (value !== undefined && fields && value !== valueOf(fields)) {
      const parts = value.split('\n');
      fields.forEach((field, i) =>
        parts[i]?.trim() ? editor.set(field, parts[i]) : editor.remove(field),
      );
    }
    for (const field of fields ?? []) if (field.end > previous.end) previous = field;
  }
  for (const [field, value] of values) if (typeof field !== 'string') editor.set(field, value);
}

/** The edits that make a record hold `sentence`, or `undefined` if its lines cannot take them. */
export function recordEdits(
  source: string,
  { record, bundles, sentence: before }: ReadRecord,
  sentence: Sentence,
  style: FileStyle,
): Edit[] | undefined {
  assertSameWordCount(before, sentence);
  const { markers } = style;
  const editor = new FieldEditor(source, style.lineBreak);
  const written: Word[] = [];
  let isChanged = !before.synthetic !== !sentence.synthetic;
  for (const [i, read] of bundles.entries()) {
    const words = sentence.words.slice(written.length, written.length + read.words.length);
    const isSame = words.every((word, w) => sameWord(word, read.words[w].word));
    const result = isSame
      ? { words, values: undefined }
      : rewrite(record.bundles[i], read, words, style);
    if (!result) return undefined;
    if (result.values) writeLines(editor, record.bundles[i], result.values, style);
    isChanged ||= !isSame;
    for (const word of result.words) written.push(word);
  }
  const note = isChanged ? noteFor(written, sentence) : '';
  if (isChanged && note !== noteFor(before.words, before)) {
    for (const field of record.fields) if (isNoteField(field, markers)) editor.remove(field);
    const lines = new Set([...(record.bundles.at(-1)?.lines.values() ?? [])].flat());
    const last = record.fields.findLast((field) => lines.has(field)) ?? record.fields[0];
    if (note) editor.addAfter(last, markers.guess, note);
  }
  const translation =
    sentence.translation === undefined ? undefined : oneLine(sentence.translation);
  if (translation !== undefined && translation !== (before.translation ?? '')) {
    const [first, ...rest] = record.fields.filter(
      ({ marker }) => marker === markers.translation,
    ) as (Field | undefined)[];
    const name = markers.uses.get(markers.translation ?? '')?.name ?? 'ft';
    if (first) editor.set(first, translation);
    else editor.addAfter(record.fields[record.fields.length - 1], name, translation);
    for (const field of rest) if (field) editor.remove(field);
  }
  return editor.edits;
}
