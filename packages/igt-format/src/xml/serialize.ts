import { TextPacker } from '../encoding/packed-text.js';
import { joined, type LongText } from '../pieces.js';
import type { XmlElement } from './parse.js';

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

function addNode(
  text: TextPacker,
  { name, attributes, content }: XmlNode,
  newline: string,
  step: string,
): void {
  let tag = `<${name}`;
  for (const key in attributes) {
    const value = attributes[key];
    if (value !== undefined) tag += ` ${key}="${escapeXml(value)}"`;
  }
  if (typeof content === 'string') return text.add(`${tag}>${escapeXml(content)}</${name}>`);
  const inner = newline + step;
  let isEmpty = true;
  for (const child of content) {
    text.add(isEmpty ? `${tag}>${inner}` : inner);
    isEmpty = false;
    addNode(text, child, inner, step);
  }
  text.add(isEmpty ? `${tag}/>` : `${newline}</${name}>`);
}

/** Each node after a `newline`, which is a line break and their indentation. `step` is one level more. */
export function serializeLines(nodes: Iterable<XmlNode>, newline: string, step: string): LongText {
  const text = new TextPacker();
  for (const own of nodes) {
    text.add(newline);
    addNode(text, own, newline, step);
  }
  return text.finish();
}

export function serialize(root: XmlNode, newline: string, step: string): string {
  return joined(serializeLines([root], newline, step)).slice(newline.length);
}

export function serializeLongDocument(root: XmlNode, step = '  '): LongText {
  const text = new TextPacker();
  text.add('<?xml version="1.0" encoding="UTF-8"?>\n');
  addNode(text, root, '\n', step);
  text.add('\n');
  return text.finish();
}

export const serializeDocument = (root: XmlNode, step?: string): string =>
  joined(serializeLongDocument(root, step));
