import { cldf, type CldfOptions } from '../cldf/index.js';
import { conllu, type ConlluOptions } from '../conllu/index.js';
import { csv } from '../csv/index.js';
import { docx } from '../docx/index.js';
import { eaf, type EafOptions } from '../eaf/index.js';
import { flextext, type FlextextOptions } from '../flextext/index.js';
import type { BinaryFormat, ReadableFormat, Writer } from '../format.js';
import { html, type HtmlOptions } from '../html/index.js';
import { jsonl } from '../jsonl/index.js';
import { latex, type LatexOptions } from '../latex/index.js';
import { lift, type LiftOptions } from '../lift/index.js';
import { sigmorphon } from '../sigmorphon/index.js';
import { text, type TextOptions } from '../text/index.js';
import { toolbox, type ToolboxOptions } from '../toolbox/index.js';
import { xlsx, type XlsxOptions } from '../xlsx/index.js';

/** The settings of every format. Each format reads its own. */
export type FormatOptions = TextOptions &
  FlextextOptions &
  ToolboxOptions &
  EafOptions &
  CldfOptions &
  ConlluOptions &
  HtmlOptions &
  LatexOptions &
  LiftOptions &
  XlsxOptions;

/** In the order in which they are tried. Plain text accepts nearly anything, so it is last. */
export const TEXT_FORMATS: readonly ReadableFormat<FormatOptions>[] = [
  cldf,
  flextext,
  eaf,
  jsonl,
  conllu,
  latex,
  sigmorphon,
  toolbox,
  csv,
  text,
];

export const BINARY_FORMATS: readonly BinaryFormat<FormatOptions>[] = [xlsx, docx];

export const WRITERS: readonly Writer<FormatOptions>[] = [html, lift];
