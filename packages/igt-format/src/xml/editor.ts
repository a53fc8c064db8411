import { lineBreakOf } from '../lines.js';
import { chunksOf, editedPieces, type LongEdit, type LongText, type Pieces } from '../pieces.js';
import type { XmlElement } from './parse.js';
import { escapeXml, serializeLines, type XmlNode } from './serialize.js';
import { plainText } from './tree.js';

type Place = Pick<XmlElement, 'start' | 'end'>;

const LONGEST_INDENT = 200;
const START = 20_000;

/** Character references are safe in whatever legacy encoding a file declares. */
const inAscii = (text: Pieces): string[] =>
  Array.from(chunksOf(text), (chunk) =>
    chunk.replace(/\P{ASCII}/gu, (found) => `&#${found.codePointAt(0)};`),
  );

/** Collects changes to a parsed file, in its own indentation, and keeps every other byte. */
export class XmlEditor {
  private readonly edits: LongEdit[] = [];
  private readonly lineBreak: string;
  private readonly step: string;

  private readonly isUnicode: boolean;

  constructor(private readonly source: LongText) {
    const start = source.slice(0, START);
    this.lineBreak = lineBreakOf(start);
    this.step = /\n(\t| {1,4})[ \t]*</.exec(start)?.[1] ?? '  ';
    const declared = /^\uFEFF?<\?xml[^>]*encoding\s*=\s*["']([^"']*)/.exec(start)?.[1];
    this.isUnicode = !declared || /^utf/i.test(declared);
  }

  setText(element: XmlElement, text: string): void {
    const [{ name, contentStart, contentEnd, end }, markup] = [element, escapeXml(text)];
    if (contentEnd === end) this.edits.push({ start: end - 2, end, text: `>${markup}</${name}>` });
    else this.edits.push({ start: contentStart, end: contentEnd, text: markup });
  }

  /** Sets an attribute, or removes it if `value` is `undefined`. */
  setAttribute(element: XmlElement, name: string, value: string | undefined): void {
    if (element.attributes[name] === value) return;
    const text = value === undefined ? '' : ` ${name}="${escapeXml(value)}"`;
    let start = element.start + element.name.length + 1;
    const rest = this.source.slice(start, element.contentStart);
    for (const [whole, key] of rest.matchAll(/\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')/gy)) {
      if (key === name) {
        this.edits.push({ start, end: start + whole.length, text });
        return;
      }
      start += whole.length;
    }
    this.edits.push({ start, end: start, text });
  }

  /** Removes an element, with its line if it has one to itself. */
  remove(element: Place): void {
    const before = this.before(element);
    const start =
      element.start - (before.length - before.replace(/(?<![ \t\r\n])[ \t\r\n]+$/, '').length);
    this.edits.push({ start, end: element.end, text: '' });
  }

  prepend(parent: XmlElement, nodes: readonly XmlNode[]): void {
    if (nodes.length === 0) return;
    const first = parent.children.at(0);
    if (!first) return this.append(parent, nodes);
    const text = this.lines(nodes, this.newlineAt(first));
    this.edits.push({ start: parent.contentStart, end: parent.contentStart, text });
  }

  insertAfter(sibling: Place, nodes: Iterable<XmlNode>): void {
    const text = this.lines(nodes, this.newlineAt(sibling));
    this.edits.push({ start: sibling.end, end: sibling.end, text });
  }

  /** Call it at most once for an `<empty/>` parent. */
  append(parent: XmlElement, nodes: Iterable<XmlNode>): void {
    const last = parent.children.at(-1);
    if (last) return this.insertAfter(last, nodes);
    const newline = this.newlineAt(parent);
    const text = this.lines(nodes, newline + this.step);
    if (text === '') return;
    const { name, contentStart, contentEnd, end } = parent;
    if (contentEnd < end) this.edits.push({ start: contentStart, end: contentStart, text });
    else
      this.edits.push(
        { start: end - 2, end: end - 2, text: '>' },
        { start: end - 2, end: end - 2, text },
        { start: end - 2, end, text: `${newline}</${name}>` },
      );
  }

  /**
   * Makes an element match the node that stands for it. Children that no node stands for are
   * removed if `isCovered`, and attributes that the node does not list are kept.
   */
  revise(element: XmlElement, revised: XmlNode, isCovered: (child: XmlElement) => boolean): void {
    const { attributes, content } = revised;
    for (const name in attributes) this.setAttribute(element, name, attributes[name]);
    if (typeof content === 'string') {
      if (content !== plainText(element)) this.setText(element, content);
      return;
    }
    const children = [...content];
    const kept = new Set(children.map((child) => child.element));
    for (const child of element.children) {
      if (!kept.has(child) && isCovered(child)) this.remove(child);
    }
    const firstKept = children.findIndex((child) => child.element);
    this.prepend(element, firstKept < 0 ? children : children.slice(0, firstKept));
    let previous: XmlElement | undefined;
    for (const child of children) {
      if (child.element) this.revise((previous = child.element), child, isCovered);
      else if (previous) this.insertAfter(previous, [child]);
    }
  }

  /** Returns the edited file, in pieces that share the source's memory. Call it once. */
  finish(): Iterable<string> {
    if (!this.isUnicode) for (const edit of this.edits) edit.text = inAscii(edit.text);
    return editedPieces(this.source, this.edits);
  }

  private lines(nodes: Iterable<XmlNode>, newline: string): LongText {
    return serializeLines(nodes, newline, this.step);
  }

  private before({ start }: Place): string {
    return this.source.slice(Math.max(0, start - LONGEST_INDENT), start);
  }

  /** A line break and the indentation of the line on which the element starts. */
  private newlineAt(element: Place): string {
    const before = this.before(element);
    const line = before.slice(before.lastIndexOf('\n') + 1);
    return this.lineBreak + (/^[ \t]*/.exec(line)?.[0] ?? '');
  }
}
