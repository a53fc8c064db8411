// Workbooks and Word documents are zips of XML files.
import { GlosskitError } from '@glosskit/core';
import { unzipSync, zipSync } from 'fflate';
import { LIMITS } from '../limits.js';
import { XmlReader, type XmlElement, type XmlOptions } from '../xml/index.js';

export type Files = Record<string, Uint8Array | undefined>;

export const damaged = (detail: string): GlosskitError =>
  new GlosskitError({
    code: 'damaged-file',
    message: `This file is damaged: ${detail}.`,
    remedy: 'Open it in Excel, Word or LibreOffice, and save it again.',
  });

/** Unpacks the files whose names are wanted. Together they are held to the limit on a file's size. */
export function unpack(bytes: Uint8Array, wanted = /[^/]$/): Files {
  let total = 0;
  try {
    // The first pass unpacks nothing, so that a refusal is quick.
    unzipSync(bytes, {
      filter({ name, size, originalSize }) {
        if (wanted.test(name)) total += Math.max(originalSize, 1024);
        // Nothing grows by being packed, so such a file understates its size.
        if (size > originalSize * 1.1 + 1024) throw damaged(`the size of ${name} is wrong`);
        if (total <= LIMITS.fileBytes) return false;
        throw new GlosskitError({
          code: 'too-large',
          message: `Unpacked, this file is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB.`,
          remedy: 'Split it, or remove its pictures.',
        });
      },
    });
    return unzipSync(bytes, { filter: ({ name }) => wanted.test(name) });
  } catch (error) {
    throw error instanceof GlosskitError ? error : damaged('it cannot be unpacked');
  }
}

/** The date is fixed, so that the same content gives the same bytes. */
export const pack = (files: Files): Uint8Array =>
  zipSync(files as Record<string, Uint8Array>, { level: 3, mtime: new Date(2000, 0, 1) });

function bytesOf(files: Files, path: string): Uint8Array {
  const bytes = Object.hasOwn(files, path) ? files[path] : undefined;
  if (!bytes) throw damaged(`it lacks ${path}`);
  return bytes;
}

/** The text in which the positions of {@link parsePart}'s elements lie. */
export const textOf = (files: Files, path: string): string =>
  decoder().decode(bytesOf(files, path));

const decoder = () => new TextDecoder('utf-8', { ignoreBOM: true });
const PIECE_BYTES = 2 ** 18;

/** Parses one of the files, piece by piece. Its line numbers would mean nothing to whoever sees an error. */
export function parsePart(files: Files, path: string, options?: XmlOptions): XmlElement {
  const bytes = bytesOf(files, path);
  const [reader, pieces] = [new XmlReader(options), decoder()];
  try {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES)
      reader.write(pieces.decode(bytes.subarray(at, at + PIECE_BYTES), { stream: true }));
    return reader.close();
  } catch (error) {
    const isMalformed = error instanceof GlosskitError && error.code === 'invalid-xml';
    throw isMalformed ? damaged('its XML is malformed') : error;
  }
}

/** Programs differ in the prefixes that they give to names. */
export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

export const partsNamed = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  parent?.children.filter((child) => localName(child.name) === name) ?? [];

export const partNamed = (parent: XmlElement | undefined, name: string): XmlElement | undefined =>
  parent?.children.find((child) => localName(child.name) === name);

export const attributeOf = (element: XmlElement | undefined, name: string): string | undefined =>
  element && Object.entries(element.attributes).find(([key]) => localName(key) === name)?.[1];
