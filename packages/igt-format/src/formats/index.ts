import { BINARY_FORMATS, TEXT_FORMATS, WRITERS, type FormatOptions } from './built-in.js';
import type { FormatLists } from './catalogue.js';
import type { Document as DocumentOf } from './document.js';
import { createRegistry, type Formats } from './registry.js';

export { sourceOf } from './document.js';
export type { Original, ReadSettings, Saved, WriteSettings } from './document.js';
export type { FormatLists, FormatOptions, Formats };
export type Document<Options = object> = DocumentOf<FormatOptions & Options>;

/**
 * The built-in formats with a caller's own, which are tried first. They get the same detection,
 * limits and checked write.
 *
 * @example
 * const { readDocument, writeDocument } = createFormats({ formats: [myFormat] });
 */
export function createFormats<Options extends object = object>(
  own: FormatLists<FormatOptions & Options> = {},
): Formats<FormatOptions & Options> {
  return createRegistry<FormatOptions & Options>(
    {
      formats: [...(own.formats ?? []), ...TEXT_FORMATS],
      binaryFormats: [...(own.binaryFormats ?? []), ...BINARY_FORMATS],
      writers: [...(own.writers ?? []), ...WRITERS],
    },
    own.formats,
  );
}

export const {
  FORMAT_NAMES,
  OUTPUT_FORMAT_NAMES,
  extensionOf,
  formatOf,
  outputFormatOf,
  openDocument,
  saveDocument,
  saveSentences,
  readDocument,
  writeDocument,
  writeSentences,
} = createFormats();
