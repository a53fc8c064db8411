import { GlosskitError } from '@glosskit/core';
import { SaxesParser } from 'saxes';
import { chunksOf, type Pieces } from '../pieces.js';

/** `elements` counts those held at once: any number may pass through {@link XmlOptions.take}. */
export const XML_LIMITS = { depth: 100, elements: 2_000_000, textCharacters: 50_000_000 } as const;

/** An element, with its place in the source. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  /** Its own character data, less any that is only white space after a child. */
  text: string;
  /** The length that its parent's `text` had when it began, which places it in mixed content. */
  textOffset: number;
  line: number;
  start: number;
  /** After the start tag, and before the end tag. Both equal `end` in `<empty/>`. */
  contentStart: number;
  contentEnd: number;
  end: number;
}

export interface XmlOptions {
  /** Refuses any other root element. `kind` completes "This is not …", as in `a file from ELAN`. */
  root?: { name: string; kind: string; code?: string };
  /**
   * Hears of each element as it ends, with those that are open around it, the root first. An
   * element for which it returns `true` is dropped from the tree, so that memory stays small.
   */
  take?: (element: XmlElement, ancestors: readonly XmlElement[]) => boolean;
  /** Keeps white space after children too, as mixed content needs. */
  keepsSpace?: boolean;
  /** Where the text starts in a larger source, from which places are then counted. */
  offset?: number;
}

const EXPORT_AGAIN = 'Export the file again.';

/** Parses strictly, piece by piece. Declared entities are refused: nothing is expanded or fetched. */
export class XmlReader {
  private readonly parser = new SaxesParser();
  private readonly open: XmlElement[] = [];
  /** How many elements were held when each open one began. */
  private readonly heldBefore: number[] = [];
  private held = 0;
  private lastEnd = 0;
  private root?: XmlElement;
  private piece = '';
  private pieceStart: number;
  /** What the parser has not seen, before the place that it has reached. */
  private readonly unseen: { length: number; lines: number };
  private earlierTagStart = 0;
  /** As the parser counts. */
  private lastTagEnd = 0;

  constructor(private readonly options: XmlOptions = {}) {
    const { parser } = this;
    this.pieceStart = options.offset ?? 0;
    this.unseen = { length: this.pieceStart, lines: 0 };
    parser.on('error', ({ message }) => {
      const fault = message.replace(/^\d+:\d+: /, '').replace(/\.$/, '');
      this.refuse('invalid-xml', `This XML is cut short or malformed: ${fault}.`, EXPORT_AGAIN);
    });
    parser.on('doctype', (doctype) => {
      if (!doctype.includes('<!ENTITY')) return;
      const message = 'This XML declares entities, which are not read.';
      this.refuse('xml-entities', message, 'Remove its DOCTYPE.');
    });
    parser.on('opentag', ({ name, attributes }) => this.begin(name, attributes));
    parser.on('closetag', ({ isSelfClosing }) => this.end(isSelfClosing));
    parser.on('text', (text) => this.addText(text));
    parser.on('cdata', (text) => this.addText(text));
  }

  /** The line that has been reached. */
  get line(): number {
    return this.parser.line + this.unseen.lines;
  }

  /** The last element that has begun and not ended. */
  get innermost(): XmlElement | undefined {
    return this.open.at(-1);
  }

  private get position(): number {
    return this.parser.position + this.unseen.length;
  }

  write(piece: string): this {
    this.earlierTagStart = this.tagStart(Infinity);
    this.pieceStart += this.piece.length;
    this.piece = piece;
    this.parser.write(piece);
    if (
      this.pieceStart + piece.length - this.unseen.length - this.lastTagEnd >
      XML_LIMITS.textCharacters
    ) {
      const message = `This XML goes on without a tag for more than the limit of ${XML_LIMITS.textCharacters} characters.`;
      this.refuse('too-large', message, EXPORT_AGAIN);
    }
    return this;
  }

  /** Leaves out whole elements that follow the last piece, keeping later places and lines right. */
  passOver(length: number, lines: number): void {
    this.pieceStart += length;
    this.unseen.length += length;
    this.unseen.lines += lines;
  }

  /** Returns the root, with whatever was not taken. */
  close(): XmlElement {
    this.parser.close();
    return this.root ?? this.refuse('invalid-xml', 'This XML is empty.', EXPORT_AGAIN);
  }

  private refuse(code: string, message: string, remedy: string): never {
    throw new GlosskitError({ code, message, remedy, line: this.line });
  }

  private tagStart(tagEnd: number): number {
    const found = this.piece.lastIndexOf('<', tagEnd - this.pieceStart - 1);
    return found < 0 ? this.earlierTagStart : this.pieceStart + found;
  }

  private begin(name: string, attributes: XmlElement['attributes']): void {
    const { open } = this;
    if (open.length >= XML_LIMITS.depth) {
      const message = `This XML is nested deeper than the limit of ${XML_LIMITS.depth} levels.`;
      this.refuse('too-large', message, EXPORT_AGAIN);
    }
    if (this.held >= XML_LIMITS.elements) {
      const message = `This XML has more elements than the limit of ${XML_LIMITS.elements}.`;
      this.refuse('too-large', message, 'Export less at a time.');
    }
    const { line, position } = this;
    this.lastTagEnd = this.parser.position;
    const parent = open.at(-1);
    const element: XmlElement = {
      name,
      attributes,
      children: [],
      text: '',
      textOffset: parent?.text.length ?? 0,
      line,
      start: this.tagStart(position),
      contentStart: position,
      contentEnd: position,
      end: position,
    };
    if (parent) parent.children.push(element);
    else this.beginRoot(element);
    open.push(element);
    this.heldBefore.push(this.held++);
  }

  private beginRoot(element: XmlElement): void {
    this.root = element;
    const wanted = this.options.root;
    if (!wanted || wanted.name === element.name) return;
    const message = `This is not ${wanted.kind}: it starts with <${element.name}>, not <${wanted.name}>.`;
    this.refuse(
      wanted.code ?? 'wrong-format',
      message,
      'Give another file, or read this one in its own format.',
    );
  }

  private end(isSelfClosing: boolean): void {
    const { open } = this;
    const element = open.pop();
    const heldBefore = this.heldBefore.pop() ?? 0;
    if (!element) return;
    if (!isSelfClosing) {
      element.end = this.position;
      element.contentEnd = this.tagStart(element.end);
    }
    this.lastEnd = element.end;
    if (!this.options.take?.(element, open)) return;
    open.at(-1)?.children.pop();
    this.held = heldBefore;
  }

  private addText(text: string): void {
    const element = this.open.at(-1);
    if (!element) return;
    const followsChild = this.lastEnd > element.contentStart;
    if (!followsChild || this.options.keepsSpace || text.trim() !== '') element.text += text;
  }
}

export function parseXml(source: Pieces, options?: XmlOptions): XmlElement {
  const reader = new XmlReader(options);
  for (const chunk of chunksOf(source)) reader.write(chunk);
  return reader.close();
}
