import type { ReadableFormat } from '../format.js';
import { read } from './read.js';
import { write, type LatexOptions } from './write.js';

export type { LatexOptions };

/** Toolbox has markers such as `\gll` and `\ex` too, so only LaTeX's own syntax counts. */
const LATEX =
  /^[^%\n]{0,200}?\\(?:(?:documentclass|usepackage)[[{]|begin\{[a-z]+\*?\}|(?:chapter|section|subsection)\*?[[{]|begingl\b|(?:ex|[a-d])g\.\s|gl{2,}\b[^\n]*\\\\)/m;
/** These start the formats that could quote LaTeX in a sentence. */
const OTHER_FORMAT = /^\s*(?:<|\{\s*"|\\(?:_sh|t|tx|id)\s|# \w+ =)/;

/** Examples for gb4e, langsci-gb4e, linguex or ExPex. They are written for gb4e or ExPex. */
export const latex: ReadableFormat<LatexOptions> = {
  name: 'latex',
  extensions: ['.tex'],
  detect(source) {
    const start = source.slice(0, 200_000);
    return (
      start.includes('\\') &&
      /^\s*[\\%]/m.test(start.slice(0, 20_000)) &&
      !OTHER_FORMAT.test(start.slice(0, 200)) &&
      LATEX.test(start)
    );
  },
  read,
  write,
};
