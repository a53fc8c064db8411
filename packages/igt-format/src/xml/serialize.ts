/** An element to be written. Attributes that are `undefined` are left out. */
export interface XmlNode {
  name: string;
  attributes: Record<string, string | undefined>;
  content: string | XmlNode[];
}

export function node(
  name: string,
  attributes: XmlNode['attributes'] = {},
  content: XmlNode['content'] = [],
): XmlNode {
  return { name, attributes, content };
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const NOT_IN_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** Escapes text for XML or HTML, in content or in a double-quoted attribute. */
export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character]).replace(NOT_IN_XML, '\uFFFD');
}

/** `newline` is a line break and the element's indentation; `step` is one level more. */
export function serialize(
  { name, attributes, content }: XmlNode,
  newline: string,
  step: string,
): string {
  const pairs = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escapeXml(value)}"`,
  );
  const tag = name + pairs.join('');
  if (typeof content === 'string') return `<${tag}>${escapeXml(content)}</${name}>`;
  if (content.length === 0) return `<${tag}/>`;
  const inner = newline + step;
  const children = content.map((child) => inner + serialize(child, inner, step));
  return `<${tag}>${children.join('')}${newline}</${name}>`;
}

export function serializeDocument(root: XmlNode, step = '  '): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${serialize(root, '\n', step)}\n`;
}
