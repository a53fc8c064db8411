// Every format: those of `@glosskit/igt-format/formats`, and the two that need Node.
import {
  STRUCTURED_FORMATS,
  WRITERS,
  type FormatOptions as PortableOptions,
} from '../formats/portable.js';
import { createRegistry, type Document as DocumentOf } from '../formats/registry.js';
import { text } from '../text/index.js';
import { cldf, type CldfOptions } from './cldf/index.js';
import { csv } from './csv/index.js';

export type FormatOptions = PortableOptions & CldfOptions;
export type Document = DocumentOf<FormatOptions>;

export const { FORMAT_NAMES, OUTPUT_FORMAT_NAMES, readDocument, writeDocument, writeSentences } =
  createRegistry<FormatOptions>([cldf, ...STRUCTURED_FORMATS, csv, text], WRITERS);
