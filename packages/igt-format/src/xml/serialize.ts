import type { XmlElement } from './parse.js';
import { joined } from './pieces.js';

/** An element to be written. Attributes that are `undefined` are left out. */
export interface XmlNode {
  name: string;
  attributes: Record<string, string | undefined>;
  /** Children may be made one at a time, so that a large file is never held as nodes. */
  content: string | Iterable<XmlNode>;
  /** The element of a parsed file that this node stands for, when that file is revised. */
  element?: XmlElement;
}

export function node(
  name: string,
  attributes: XmlNode['attributes'] = {},
  content: XmlNode['content'] = [],
  element?: XmlElement,
): XmlNode {
  return { name, attributes, content, element };
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const NOT_IN_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
const MAY_NEED_ESCAPE = /[^ !#-%'-;=?-\uD7FF]/;

/** Escapes text for XML or HTML, in content or in a double-quoted attribute. */
export function escapeXml(text: string): string {
  if (!MAY_NEED_ESCAPE.test(text)) return text;
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character]).replace(NOT_IN_XML, '\uFFFD');
}

const PIECES_IN_A_CHUNK = 4096;

/** `newline` is a line break and the element's indentation; `step` is one level more. */
export function serialize(
  root: XmlNode,
  newline: string,
  step: string,
  [before, after] = ['', ''],
): string {
  const chunks: string[] = [];
  let pieces = [before];
  const add = ({ name, attributes, content }: XmlNode, outer: string): void => {
    let tag = `<${name}`;
    for (const key in attributes) {
      const value = attributes[key];
      if (value !== undefined) tag += ` ${key}="${escapeXml(value)}"`;
    }
    if (typeof content === 'string')
      return void pieces.push(`${tag}>${escapeXml(content)}</${name}>`);
    const inner = outer + step;
    let isEmpty = true;
    for (const child of content) {
      pieces.push(isEmpty ? `${tag}>${inner}` : inner);
      isEmpty = false;
      add(child, inner);
    }
    pieces.push(isEmpty ? `${tag}/>` : `${outer}</${name}>`);
    if (pieces.length < PIECES_IN_A_CHUNK) return;
    chunks.push(pieces.join(''));
    pieces = [];
  };
  add(root, newline);
  return joined(chunks.concat(pieces, after));
}

export function serializeDocument(root: XmlNode, step = '  '): string {
  return serialize(root, '\n', step, ['<?xml version="1.0" encoding="UTF-8"?>\n', '\n']);
}
