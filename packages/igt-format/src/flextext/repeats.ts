// FLEx writes a word's whole analysis each time it occurs, so most of an export is repetition.
// Each different `<word>` is parsed once, and the parser of the file passes over them all.
import { GlosskitError } from '@glosskit/core';
import type { Word } from '../model.js';
import { detached, parseXml, type XmlElement, type XmlReader } from '../xml/index.js';
import { flexWordOf, type FlexWord } from './items.js';

const [OPEN, CLOSE] = ['<words>', '</word>'];
const WORD_AHEAD = /[ \t\r\n]*<word[ \t\r\n>]/y;
const LONGEST = 16_000;
const MOST_KNOWN = 30_000;

/** What all the occurrences of one `<word>` share. */
interface Repeated {
  lineBreaks: number;
  /** For the reader to fill. */
  word?: Word;
}

export interface Occurrence {
  repeated: Repeated;
  /** Its items, if it had to be parsed. */
  first?: FlexWord;
  items(): FlexWord;
}

export function occurrenceOf(element: XmlElement, lineBreaks = 0): Occurrence {
  const first = flexWordOf(element);
  return { repeated: { lineBreaks }, first, items: () => first };
}

export class RepeatedWords {
  private readonly known = new Map<string, Repeated>();
  private nextClose = 0;

  /** Gives a chunk that starts at `offset` to `reader`, but for the words at the start of each `<words>`. */
  feed(
    source: string,
    offset: number,
    reader: XmlReader,
    onWords: (words: Occurrence[]) => void,
  ): void {
    this.nextClose = 0;
    let fed = 0;
    for (let at = source.indexOf(OPEN); at >= 0; at = source.indexOf(OPEN, fed)) {
      reader.write(source.slice(fed, (fed = at + OPEN.length)));
      // It may have been in a comment.
      if (reader.innermost?.start !== offset + at) continue;
      const words: Occurrence[] = [];
      for (let end = this.endOfWordAt(source, fed); end > 0; end = this.endOfWordAt(source, fed)) {
        const word = this.wordAt(source.slice(fed, end), offset + fed);
        if (!word) break;
        words.push(word);
        reader.passOver(end - fed, word.repeated.lineBreaks);
        fed = end;
      }
      onWords(words);
    }
    reader.write(source.slice(fed));
  }

  private endOfWordAt(source: string, start: number): number {
    WORD_AHEAD.lastIndex = start;
    if (!WORD_AHEAD.test(source)) return 0;
    if (this.nextClose >= 0 && this.nextClose < start)
      this.nextClose = source.indexOf(CLOSE, start);
    return this.nextClose < 0 || this.nextClose - start > LONGEST
      ? 0
      : this.nextClose + CLOSE.length;
  }

  private wordAt(xml: string, offset: number): Occurrence | undefined {
    const repeated = this.known.get(xml);
    if (repeated) return { repeated, items: () => flexWordOf(parseXml(xml, { offset })) };
    try {
      const word = occurrenceOf(parseXml(xml, { offset }), xml.match(/\r\n?|\n/g)?.length);
      if (this.known.size >= MOST_KNOWN) this.known.clear();
      this.known.set(detached(xml), word.repeated);
      return word;
    } catch (error) {
      // The parser of the file will make sense of it, or say on which line it cannot.
      if (error instanceof GlosskitError) return undefined;
      throw error;
    }
  }
}
