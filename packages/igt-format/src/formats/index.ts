// Every format. All of them run in a browser.
import { text } from '../text/index.js';
import { STRUCTURED_FORMATS, WRITERS, type FormatOptions } from './portable.js';
import { createRegistry, type Document as DocumentOf } from './registry.js';

export type { FormatOptions };
export type Document = DocumentOf<FormatOptions>;

export const { FORMAT_NAMES, OUTPUT_FORMAT_NAMES, readDocument, writeDocument, writeSentences } =
  createRegistry<FormatOptions>([...STRUCTURED_FORMATS, text], WRITERS);
