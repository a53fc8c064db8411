import type { XmlElement } from './parse.js';

/** The name of the first element, found without parsing. */
export function rootName(source: string): string | undefined {
  const head = source.slice(0, 20_000);
  if (!/^\s*</.test(head)) return undefined;
  return /<([A-Za-z_][\w.:-]*)/.exec(head.replace(/<!--.*?(?:-->|$)/gs, ''))?.[1];
}

export function childrenNamed(parent: XmlElement | undefined, name: string): XmlElement[] {
  return parent?.children.filter((child) => child.name === name) ?? [];
}

export function childNamed(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return parent?.children.find((child) => child.name === name);
}

/** All the character data in an element and its descendants, in order. */
export function allText({ text, children }: XmlElement): string {
  let [joined, copied] = ['', 0];
  for (const child of children) {
    joined += text.slice(copied, child.textOffset) + allText(child);
    copied = child.textOffset;
  }
  return joined + text.slice(copied);
}

/** An element's trimmed text, or that of the runs into which its children divide it. */
export function plainText({ text, children }: XmlElement): string {
  return (children.length > 0 ? children.map((run) => run.text).join('') : text).trim();
}

/** Engines keep a long piece of a string as a view, which holds the whole source in memory. */
export function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}

/** Keeps one detached copy of each value, for a corpus repeats few of them many times. */
export class ValuePool {
  private readonly values = new Map<string, string>();

  get(text: string): string {
    let value = this.values.get(text);
    if (value === undefined) this.values.set((value = detached(text)), value);
    return value;
  }
}
