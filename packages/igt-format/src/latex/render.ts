// Turns LaTeX into the text that it prints.
import { parseLatex } from '#latex-parser';
import { meaningOf } from '../publishing/abbreviations.js';
import type { Macros } from './macros.js';
import type { LatexNode } from './parser.js';
import { splitWords } from './source.js';
import {
  ACCENTS,
  labelOf,
  RAISED,
  SPACES,
  STYLES,
  SYMBOLS,
  TIPA,
  UNPRINTED_ARGUMENTS,
} from './symbols.js';

/** In an aligned row, small capitals are capitals, and a macro that is not known is a label. */
export type Place = 'words' | 'glosses' | 'prose';

interface Style {
  place: Place;
  isCapital?: boolean;
  isPhonetic?: boolean;
}

const MARKUP = /[\\{}$^_]/;
const DEEPEST_GROUP = 30;
const MOST_REMEMBERED = 100_000;
/** Marks which referent a word has, as in `he_i`. */
const INDEX = /^[*?#]?[i-k](?:[/,+ ]+[*?#]?[i-m])*$/;
const isStandardLabel = (text: string): boolean =>
  text.split(/[-.=:\d]+/).every((piece) => piece === '' || meaningOf(piece.toUpperCase()));

function withLigatures(text: string, place: Place): string {
  if (!/[`~]|''|--/.test(text)) return text;
  const quoted = text
    .replaceAll('``', '“')
    .replaceAll("''", '”')
    .replaceAll('---', '—')
    .replaceAll('--', '–');
  return (place === 'prose' ? quoted.replaceAll('`', '‘') : quoted).replaceAll('~', ' ');
}

/** The parser is given only what it can take quickly: no formulas, environments or deep groups. */
function simplified(source: string): string {
  let depth = 0;
  const text = source.replace(
    /\\(?:begin|end|verb)(?![a-zA-Z])|\\kern-?[\d.]+[a-z]{2}|\\[^]?|[{}$%]/g,
    (piece) => {
      if (piece === '{') return ++depth > DEEPEST_GROUP ? '' : piece;
      if (piece === '}') return depth === 0 || depth-- > DEEPEST_GROUP ? '' : piece;
      if (/^\\(?:begin|end|verb)/.test(piece)) return '\\label';
      return /^(?:[$%]|\\[()[\]]?|\\kern.+)$/.test(piece) ? '\\relax ' : piece;
    },
  );
  return text + '}'.repeat(Math.min(depth, DEEPEST_GROUP));
}

export class Renderer {
  /** The macros that may be misread because nothing says what they print. */
  readonly unknown = new Set<string>();
  private readonly remembered = new Map<string, string>();

  constructor(private readonly macros: Macros) {}

  word(source: string, place: Place): string {
    if (!MARKUP.test(source)) return withLigatures(source, place).trim();
    const key = place[0] + source;
    let text = this.remembered.get(key);
    if (text === undefined) {
      const nodes = parseLatex(simplified(this.macros.expand(source)));
      text = this.nodes(nodes.reverse(), { place }).replace(/\s+/g, ' ').trim();
      if (this.remembered.size === MOST_REMEMBERED) this.remembered.clear();
      this.remembered.set(key, text);
    }
    return text;
  }

  line(source: string, place: Place): string {
    if (!MARKUP.test(source)) return withLigatures(source, place).replace(/\s+/g, ' ').trim();
    // An optional argument may have spaces, which would split it.
    const words = splitWords(
      source.replace(/(\\[a-zA-Z]*cite[a-zA-Z]*\*?)(?:\[[^\]]{0,200}\])+/g, '$1'),
    );
    return words
      .map((word) => this.word(word, place))
      .filter(Boolean)
      .join(' ');
  }

  /** `rest` holds the nodes that are still to come, the next one last. */
  private nodes(rest: LatexNode[], outer: Style): string {
    const style = { ...outer };
    const render = (content: LatexNode[], own = style): string =>
      this.nodes(content.toReversed(), own);
    const argument = (own = style): string => {
      skipSpace(rest);
      const next = rest.pop();
      if (next?.type !== 'string') return next ? render([next], own) : '';
      const [first = ''] = next.content;
      if (next.content !== first)
        rest.push({ type: 'string', content: next.content.slice(first.length) });
      return render([{ type: 'string', content: first }], own);
    };
    let text = '';
    for (let node = rest.pop(); node; node = rest.pop()) {
      if (node.type === 'group') text += render(node.content);
      else if (node.type === 'whitespace' || node.type === 'parbreak') text += ' ';
      else if (node.type === 'macro') text = this.macro(node.content, text, rest, style, argument);
      else if (node.type !== 'string') continue;
      else if (/^[_^]/.test(node.content)) {
        if (node.content.length > 1) rest.push({ type: 'string', content: node.content.slice(1) });
        const name = node.content.startsWith('_') ? 'textsubscript' : 'textsuperscript';
        text = this.macro(name, text, rest, style, argument);
      } else text += styled(takeLetters(node.content, rest), style);
    }
    return text;
  }

  /** Returns `before` with what the macro prints. */
  private macro(
    name: string,
    before: string,
    rest: LatexNode[],
    style: Style,
    argument: (style?: Style) => string,
  ): string {
    const isWord = /^[a-zA-Z]/.test(name);
    if (isWord) skipSpace(rest);
    const accent = ACCENTS.get(name);
    if (accent) {
      const [first = '', ...others] = argument().replace('ı', 'i').replace('ȷ', 'j');
      if (first === '') return before + (isWord ? '' : name);
      return before + (first + accent).normalize() + others.join('');
    }
    const symbol = SYMBOLS.get(name);
    if (symbol)
      return before + (style.isCapital && isLatinLetter(symbol) ? symbol.toUpperCase() : symbol);
    if (SPACES.test(name) || name.trim() === '') return `${before} `;
    if (!isWord) return before + ('-/,!@:'.includes(name) ? '' : name);
    const unprinted = UNPRINTED_ARGUMENTS.find(([names]) => names.test(name))?.[1] ?? 0;
    if (unprinted > 0 || /box$|^largerpage$/.test(name)) skipOptions(rest);
    for (let i = 0; i < unprinted; i++) argument({ place: 'prose' });
    if (unprinted > 0 || (STYLES.test(name) && !/^(?:scshape|upshape)$/.test(name))) return before;

    const capitals = { ...style, isCapital: style.place !== 'prose' };
    if (/^(?:sc|scshape)$/.test(name)) style.isCapital = capitals.isCapital;
    else if (/^(?:rm|upshape|normalfont)$/.test(name)) style.isCapital = false;
    else if (/^(?:textsc|MakeUppercase|uppercase|acs?|gls)$/.test(name))
      return before + argument(capitals);
    else if (/^text(?:up|rm|normal)$/.test(name))
      return before + argument({ ...style, isCapital: false });
    else if (name === 'textipa') return before + argument({ ...style, isPhonetic: true });
    else if (/^(?:enquote|textquote|q|qu|quo?te?)$/.test(name) && style.place === 'prose')
      return `${before}‘${argument()}’`;
    else if (/^(?:textsuperscript|super)$/.test(name))
      return before + argument().replace(/./gu, (c) => RAISED.get(c) ?? c);
    else if (/^(?:textsubscript|sub|tss)$/.test(name)) {
      const lowered = argument();
      return before + (INDEX.test(lowered) || /[[\]]/.test(before.slice(-1)) ? '' : lowered);
    } else return before + this.unknownMacro(name, before, rest, style, argument);
    return before;
  }

  /** A macro from a file that was not given: a label such as `\Pl`, or a style such as `\gloss{pl}`. */
  private unknownMacro(
    name: string,
    before: string,
    rest: LatexNode[],
    { place }: Style,
    argument: () => string,
  ): string {
    const next = rest.at(-1);
    if (next?.type === 'group' && next.content.length > 0) {
      const text = argument();
      const isLabel = /sc$|^gl|^abbr|^gram|^lab/i.test(name) || isStandardLabel(text);
      return place === 'glosses' && isLabel ? text.toUpperCase() : text;
    }
    if (place === 'prose') return '';
    const label = labelOf(name);
    const isNamed = /[A-Z]/.test(name) || isStandardLabel(label);
    const after = next?.type === 'group' ? rest.at(-2) : next;
    const [follows, precedes] = [
      before.slice(-1),
      after?.type === 'string' ? after.content[0] : '',
    ].map((character) => /[\p{L}\p{N}]/u.test(character));
    // What is joined to its neighbours, as in `1\fl{}2`, is more likely a sign than a label.
    if (place === 'glosses' && (isNamed || !(follows || precedes))) return label;
    this.unknown.add(name);
    if (place === 'words') return '';
    return follows && precedes ? '.' : label;
  }
}

const isLatinLetter = (symbol: string): boolean => /^[\u00C0-\u017F]$/.test(symbol);

function skipSpace(rest: LatexNode[]): void {
  while (rest.at(-1)?.type === 'whitespace') rest.pop();
}

const isString = (node: LatexNode | undefined, text: string): boolean =>
  node?.type === 'string' && node.content === text;

/** Skips a macro's star, and its arguments in square brackets. */
function skipOptions(rest: LatexNode[]): void {
  if (isString(rest.at(-1), '*')) rest.pop();
  while (isString(rest.at(-1), '[')) {
    while (rest.length > 0 && !isString(rest.pop(), ']'));
  }
}

/** The parser gives each dash and quotation mark alone, but TeX joins them. */
function takeLetters(first: string, rest: LatexNode[]): string {
  let text = first;
  while (/^[-`']$/.test(first) && isString(rest.at(-1), first)) {
    text += first;
    rest.pop();
  }
  return text;
}

function styled(text: string, { place, isCapital, isPhonetic }: Style): string {
  if (isPhonetic) return text.replace(/./g, (character) => TIPA.get(character) ?? character);
  return withLigatures(isCapital ? text.toUpperCase() : text, place);
}
