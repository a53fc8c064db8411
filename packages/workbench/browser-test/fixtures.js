import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { formatGloss, isGuessed } from '@glosskit/igt-format';
import { openDocument } from '@glosskit/igt-format/formats';

const FIXTURES = resolve(import.meta.dirname, '../../../fixtures');
const DATA = process.env.GLOSSKIT_DATA;

/** The options of a test that needs real data. */
export const WITH_DATA = { skip: !DATA && 'GLOSSKIT_DATA is not set' };

const fileAt = (path) => ({ name: basename(path), content: readFileSync(path) });

export const fixture = (path) => fileAt(resolve(FIXTURES, path));
export const dataFile = (path) => fileAt(resolve(DATA, path));
export const readFixture = (path) => fixture(path).content.toString();

/** The start of the sample corpus, which trains in a moment. */
export const CORPUS = {
  name: 'corpus.txt',
  content: `${readFixture('sample/train.txt').split('\n\n').slice(0, 40).join('\n\n')}\n`,
};

/** Each word's gloss in a file, with a star if it is marked as a guess. */
export async function glossesIn({ name, content }) {
  const { sentences } = await openDocument(content, { name });
  return sentences.map(({ words }) =>
    words.map((word) => formatGloss(word) + (isGuessed(word) ? '*' : '')),
  );
}
