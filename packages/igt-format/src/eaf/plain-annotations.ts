// Nearly all of an ELAN file is annotations of one plain shape. A pattern reads those several times
// faster than the XML parser, which is left with whatever is in any way different.
import type { XmlReader } from '../xml/index.js';

/** An `<ANNOTATION>`, with the attributes of the element inside it. */
export interface AnnotationXml {
  attributes: Record<string, string | undefined>;
  value: string;
  start: number;
  end: number;
  line: number;
}

const END = '</ANNOTATION>';
const GAP = String.raw`(?:[ \t]|\r?\n)`;
const optional = (name: string): string => String.raw`(?:${GAP}+${name}="([\w.-]+)")?`;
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
  addNext(annotation: AnnotationXml): void;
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
      const [whole, gap, ANNOTATION_ID, ANNOTATION_REF, PREVIOUS_ANNOTATION, value] = match;
      sink.addNext({
        attributes: { ANNOTATION_ID, ANNOTATION_REF, PREVIOUS_ANNOTATION },
        value,
        start: offset + fed + gap.length,
        end: offset + (fed += whole.length),
        line: reader.line + linesIn(gap),
      });
      reader.passOver(whole.length, linesIn(whole));
    }
  }
  reader.write(chunk.slice(fed));
}
