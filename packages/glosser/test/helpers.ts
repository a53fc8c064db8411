import { trainGlosser } from '@glosskit/glosser';
import { formatTiers, parseTiers, type Glosser, type Sentence } from '@glosskit/igt-format';
import { sigmorphon } from '@glosskit/igt-format/sigmorphon';
import { readFixture } from '#test/data';

export const readSample = (name: string) =>
  sigmorphon.read(readFixture(`sample/${name}`)).sentences;

export const trainOnSample = () => trainGlosser(readSample('train.txt'));

/** `text | segmentation | gloss | translation`, with any of the last three left out or empty. */
export function sentence(line: string) {
  const [text, segmentation, gloss, translation] = line.split('|');
  return parseTiers({ text, segmentation, gloss, translation });
}

export async function glossOne(glosser: Glosser, input: string | Sentence, options = {}) {
  const given = typeof input === 'string' ? sentence(input) : input;
  const [glossed] = await glosser.gloss([given], { minConfidence: 0, ...options });
  return { ...glossed, ...formatTiers(glossed) };
}
