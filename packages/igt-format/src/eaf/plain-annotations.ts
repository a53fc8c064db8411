// Nearly all of an ELAN file is annotations of one plain shape. A pattern reads those several times
// faster than the XML parser, which is left with whatever is in any way different.
import type { XmlReader } from '../xml/index.js';
import { idOf, type AnnotationId } from './graph.js';

export interface AnnotationXml {
  id: AnnotationId;
  parent: AnnotationId | undefined;
  previous: AnnotationId | undefined;
  value: string;
  start: number;
  end: number;
  line: number;
}

export const END = '</ANNOTATION>';
const GAP = String.raw`(?:[ \t]|\r?\n)`;
/** Captures the number in an id such as `a12`, or else the whole id. */
const optional = (name: string): string =>
  String.raw`(?:${GAP}+${name}="(?:a([1-9]\d{0,8})|([\w.-]+))")?`;
const idAt = (match: RegExpExecArray, at: number): AnnotationId | undefined =>
  match[at] ? Number(match[at]) : match[at + 1] && idOf(match[at + 1]);
const NAMES = ['ANNOTATION_ID', 'ANNOTATION_REF', 'PREVIOUS_ANNOTATION'] as const;
const PLAIN = new RegExp(
  `(${GAP}*)<ANNOTATION>${GAP}*<REF_ANNOTATION${NAMES.map(optional).join('')}>${GAP}*` +
    String.raw`<ANNOTATION_VALUE>([^<>&\0-\x1f\ufffe\uffff]*)</ANNOTATION_VALUE>` +
    `${GAP}*</REF_ANNOTATION>${GAP}*${END}`,
  'y',
);

function linesIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

export interface AnnotationSink {
  /** Where the last annotation that it was given ends. */
  readonly lastEnd: number | undefined;
  addNext(annotation: AnnotationXml): unknown;
}

/** Gives `reader` a chunk that starts at `offset`, but gives `sink` each plain annotation that follows another. */
export function feed(chunk: string, offset: number, reader: XmlReader, sink: AnnotationSink): void {
  let fed = 0;
  for (let at = chunk.indexOf(END); at >= 0; at = chunk.indexOf(END, fed)) {
    reader.write(chunk.slice(fed, (fed = at + END.length)));
    // It may have been in a comment.
    if (sink.lastEnd !== offset + fed) continue;
    PLAIN.lastIndex = fed;
    for (let match = PLAIN.exec(chunk); match; match = PLAIN.exec(chunk)) {
      const [whole, gap] = [match[0], match[1]];
      sink.addNext({
        id: idAt(match, 2) ?? '',
        parent: idAt(match, 4),
        previous: idAt(match, 6),
        value: match[8],
        start: offset + fed + gap.length,
        end: offset + (fed += whole.length),
        line: reader.line + linesIn(gap),
      });
      reader.passOver(whole.length, linesIn(whole));
    }
  }
  reader.write(chunk.slice(fed));
}
