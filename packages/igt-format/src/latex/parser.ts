import { LatexPegParser } from '@unified-latex/unified-latex-util-pegjs';

/** As much of unified-latex's syntax tree as examples need. */
export type LatexNode =
  | { type: 'string' | 'macro' | 'verb'; content: string }
  | { type: 'group' | 'environment'; content: LatexNode[] }
  | { type: 'whitespace' | 'parbreak' | 'comment' };

export const parseLatex = (source: string): LatexNode[] =>
  (LatexPegParser.parse(source) as { content: LatexNode[] }).content;
