import type { Corpus, Format } from '../format.js';
import { linesOf } from '../lines.js';
import type { Sentence } from '../model.js';
import { parseTiers } from '../tiers.js';
import { alignSentence, displayWidth } from './aligned.js';

export { alignSentence, displayWidth };

export interface TextOptions {
  /** Where aligned text wraps, in terminal cells. */
  width?: number;
}

function read(source: string): Corpus {
  const sentences: Sentence[] = [];
  for (const line of linesOf(source)) {
    if (line.text.trim() === '') continue;
    const [text, ...rest] = line.text.trim().split('\t');
    const sentence = parseTiers({ text, translation: rest.join(' ') });
    sentences.push({ ...sentence, provisionalWords: true, line: line.number });
  }
  return { sentences, problems: [] };
}

function write(sentences: readonly Sentence[], { width }: TextOptions = {}): string {
  return sentences.map((sentence) => alignSentence(sentence, width)).join('\n');
}

/** In: one sentence a line, with an optional translation after a tab. Out: aligned columns. */
export const text: Format<TextOptions> = {
  name: 'text',
  // XML, RTF, binary data and lines with markers are some other format, or a damaged one.
  detect: (source) => !/^\s*(<[?!]|\{?\\\S)|\0/.test(source) && !/^\\[a-z]+ /m.test(source),
  read,
  write,
  update: (_, sentences, options) => write(sentences, options),
};
