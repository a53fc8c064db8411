// Node's side of `#latex-parser`. The parser is large, so it is loaded only once LaTeX is read.
import { createRequire } from 'node:module';
import type * as Parsers from '@unified-latex/unified-latex-util-pegjs';
import type { LatexNode } from '../latex/parser.js';

let parsers: typeof Parsers | undefined;

export function parseLatex(source: string): LatexNode[] {
  parsers ??= createRequire(import.meta.url)(
    '@unified-latex/unified-latex-util-pegjs',
  ) as typeof Parsers;
  return (parsers.LatexPegParser.parse(source) as { content: LatexNode[] }).content;
}
