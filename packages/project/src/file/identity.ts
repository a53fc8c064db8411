import { GlosskitError } from '@glosskit/core';

export const PROJECT_EXTENSION = '.glossproject';
export const MANIFEST = 'glosskit-project.json';

/** Where a zip's first entry has its name. */
const NAME_OFFSET = 30;

export function isProjectFile(bytes: Uint8Array): boolean {
  const textAt = (start: number, length: number): string =>
    String.fromCharCode(...bytes.subarray(start, start + length));
  return textAt(0, 2) === 'PK' && textAt(NAME_OFFSET, MANIFEST.length) === MANIFEST;
}

export function damaged(how: string): GlosskitError {
  return new GlosskitError({
    code: 'damaged-project',
    message: `The project is damaged: ${how}.`,
    remedy: 'Open another copy of it.',
  });
}

export function newer(version: number): GlosskitError {
  return new GlosskitError({
    code: 'newer-project',
    message: `The project has format version ${version}, which this Glosskit cannot read.`,
    remedy: 'Upgrade Glosskit.',
  });
}
