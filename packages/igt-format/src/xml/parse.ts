import { GlosskitError } from '@glosskit/core';
import { SaxesParser } from 'saxes';

export const XML_LIMITS = { depth: 100, elements: 2_000_000 } as const;

/** An element, with its place in the source. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  /** Its own character data. */
  text: string;
  line: number;
  start: number;
  /** After the start tag, and before the end tag. Both equal `end` in `<empty/>`. */
  contentStart: number;
  contentEnd: number;
  end: number;
}

/** The name of the first element, found without parsing. */
export function rootName(source: string): string | undefined {
  if (!/^\s*</.test(source)) return undefined;
  const head = source.slice(0, 20_000).replace(/<!--.*?(?:-->|$)/gs, '');
  return /<([A-Za-z_][\w.:-]*)/.exec(head)?.[1];
}

/** Parses strictly. Declared entities are refused, so nothing is expanded or fetched. */
export function parseXml(source: string): XmlElement {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  const roots: XmlElement[] = [];
  let count = 0;
  const refuse = (code: string, message: string, remedy: string): never => {
    throw new GlosskitError({ code, message, remedy, line: parser.line });
  };
  const addText = (text: string): void => {
    const element = open.at(-1);
    if (element && (element.children.length === 0 || text.trim() !== '')) element.text += text;
  };

  parser.on('error', ({ message }) => {
    const fault = message.replace(/^\d+:\d+: /, '').replace(/\.$/, '');
    refuse(
      'invalid-xml',
      `This XML is cut short or malformed: ${fault}.`,
      'Export the file again.',
    );
  });
  parser.on('doctype', (doctype) => {
    if (!doctype.includes('<!ENTITY')) return;
    refuse(
      'xml-entities',
      'This XML declares entities, which are not read.',
      'Remove its DOCTYPE.',
    );
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length >= XML_LIMITS.depth) {
      const message = `This XML is nested deeper than the limit of ${XML_LIMITS.depth} levels.`;
      refuse('too-large', message, 'Export the file again.');
    }
    if (++count > XML_LIMITS.elements) {
      const message = `This XML has more elements than the limit of ${XML_LIMITS.elements}.`;
      refuse('too-large', message, 'Export fewer texts at a time.');
    }
    const { line, position } = parser;
    const element: XmlElement = {
      name,
      attributes: { ...attributes },
      children: [],
      text: '',
      line,
      start: source.lastIndexOf('<', position - 1),
      contentStart: position,
      contentEnd: position,
      end: position,
    };
    (open.at(-1)?.children ?? roots).push(element);
    open.push(element);
  });
  parser.on('closetag', ({ isSelfClosing }) => {
    const element = open.pop();
    if (!element || isSelfClosing) return;
    element.end = parser.position;
    element.contentEnd = source.lastIndexOf('<', element.end - 1);
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.write(source).close();
  return roots[0];
}

export function childrenNamed(parent: XmlElement | undefined, name: string): XmlElement[] {
  return parent?.children.filter((child) => child.name === name) ?? [];
}

export function childNamed(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return parent?.children.find((child) => child.name === name);
}

/** Parses a file that must have the given root, as exported by `tool`. */
export function parseXmlOf(source: string, name: string, tool: string): XmlElement {
  const root = parseXml(source);
  if (root.name === name) return root;
  throw new GlosskitError({
    code: 'wrong-format',
    message: `This XML starts with <${root.name}>, but a file from ${tool} starts with <${name}>.`,
    remedy: 'Leave out --from, or name the right format.',
    line: root.line,
  });
}
