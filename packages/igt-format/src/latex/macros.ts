// The macros that a document or its book defines.
import { GlosskitError } from '@glosskit/core';
import { groupAt, hide, typeset } from './source.js';

interface Macro {
  parameters: number;
  /** The default of an optional first argument. */
  optional?: string;
  body: string;
}

const DEFINITION =
  /\\(?:(?:(?:re)?new|provide|DeclareRobust)command\*?\s*\{?\\([a-zA-Z]+)\s*\}?(?:\s*\[(\d)\](?:\[([^\]]{0,200})\])?)?|[gex]?def\s*\\([a-zA-Z]+)((?:#\d)*)|newleipzig(?:\[[^\]]{0,200}\])?\{([a-zA-Z]+)\})/g;
const FONT = /\\new(?:CJK)?font(?:family|face)\s*\{?\\([a-zA-Z]+)/g;
/** These keep their usual meaning, however a document restyles them. */
const RESERVED =
  /^(?:gl+|gl[abct]|glft|glpreamble|trans|ex|eal?|zl?|xe|label|footnote|begingl|endgl|doubtful|textsc|emph)$/;
const DEEPEST_EXPANSION = 8;
/** How many characters macros may add, beyond a multiple of the document's own length. */
const SPARE_CHARACTERS = 1_000_000;

export class Macros {
  private readonly defined = new Map<string, Macro>();
  private allowance: number;
  /** The document without its definitions, and with any macros that make examples expanded. */
  readonly document: string;

  /** `preamble` has definitions from other files, which the document's own replace. */
  constructor(source: string, preamble = '') {
    this.allowance = SPARE_CHARACTERS + 4 * source.length;
    this.takeDefinitions(preamble);
    const document = this.takeDefinitions(source);
    const makesExample = ({ body }: Macro): boolean =>
      /\\(?:gl+|gl[abct]|glft|trans|ex|ea)\b/.test(body);
    this.document = [...this.defined.values()].some(makesExample)
      ? this.expand(document, makesExample)
      : document;
  }

  /** Returns the source with its definitions hidden. */
  private takeDefinitions(source: string): string {
    for (const [, font] of source.matchAll(FONT))
      this.defined.set(font, { parameters: 0, body: '' });
    let [document, copied] = ['', 0];
    for (const match of source.matchAll(DEFINITION)) {
      const body =
        match.index < copied ? undefined : groupAt(source, match.index + match[0].length);
      if (!body) continue;
      this.define(match, typeset(body.text).replace(/\s+/g, ' '));
      document += source.slice(copied, match.index) + hide(source.slice(match.index, body.end));
      copied = body.end;
    }
    return document + source.slice(copied);
  }

  private define(match: (string | undefined)[], body: string): void {
    const [, command, count = '0', optional, def, parameters = '', label] = match;
    const name = label ? label[0].toUpperCase() + label.slice(1) : (command ?? def ?? '');
    if (RESERVED.test(name)) return;
    this.defined.set(name, {
      parameters: Number(count) + parameters.length / 2,
      optional,
      body: label ? `\\textsc{${body}}` : body,
    });
  }

  expand(text: string, isWanted?: (macro: Macro) => boolean, depth = 0): string {
    if (this.defined.size === 0 || depth === DEEPEST_EXPANSION) return text;
    let [expanded, copied] = ['', 0];
    for (const match of text.matchAll(/\\(?:([a-zA-Z]+)[ \t]*|[^])/g)) {
      const macro = this.defined.get(match[1]);
      if (!macro || match.index < copied || isWanted?.(macro) === false) continue;
      const { values, end } = argumentsAt(text, match.index + match[0].length, macro);
      const body = macro.body.replace(/#(\d)/g, (_, n: string) =>
        this.spend(values[Number(n) - 1] ?? ''),
      );
      this.spend(macro.body);
      // The empty group keeps a macro at the body's end apart from the letters that follow.
      const ending = /\\[a-zA-Z]+$/.test(body.slice(-40)) ? '{}' : '';
      expanded += text.slice(copied, match.index) + this.expand(body, isWanted, depth + 1) + ending;
      copied = end;
    }
    return expanded + text.slice(copied);
  }

  private spend(text: string): string {
    if ((this.allowance -= text.length + 1) >= 0) return text;
    throw new GlosskitError({
      code: 'too-large',
      message: "This document's macros expand to many times its own length.",
      remedy: 'Remove the macro that repeats itself.',
    });
  }
}

function argumentsAt(text: string, start: number, macro: Macro): { values: string[]; end: number } {
  const values: string[] = [];
  let end = start;
  if (macro.optional !== undefined) {
    const given = /^\[([^\]]*)\]/.exec(text.slice(end, end + 200));
    values.push(given?.[1] ?? macro.optional);
    end += given?.[0].length ?? 0;
  }
  while (values.length < macro.parameters) {
    const group = groupAt(text, end) ?? { text: text.charAt(end), end: end + 1 };
    values.push(group.text);
    end = group.end;
  }
  return { values, end };
}
