import { GlosskitError } from '@glosskit/core';
import type { Corpus, Format } from '../format.js';
import { linesOf, type Line } from '../lines.js';
import type { Sentence } from '../model.js';
import { parseTiers } from '../tiers.js';
import { alignSentence, displayWidth } from './aligned.js';

export { alignSentence, displayWidth };

export interface TextOptions {
  /** Where aligned text wraps, in terminal cells. */
  width?: number;
}

/** Whether three lines are padded into the same columns, as text, morphs and glosses are. */
function isInterlinear(lines: readonly Line[]): boolean {
  if (!lines.every(({ text }) => /\S {2,}\S/.test(text))) return false;
  const columns = lines.map(({ text }) => {
    const cells = text.trimEnd().split(/(?<= {2})(?! )/);
    return cells
      .slice(0, -1)
      .map((cell) => displayWidth(cell))
      .join();
  });
  const isPadded = lines.some(({ text }) => /\S {3,}\S/.test(text));
  return isPadded && new Set(columns).size === 1;
}

function read(source: string): Corpus {
  const sentences: Sentence[] = [];
  const lines = [...linesOf(source)];
  const aligned = lines.find(
    (_, i) => i + 2 < lines.length && isInterlinear(lines.slice(i, i + 3)),
  );
  if (aligned) {
    throw new GlosskitError({
      code: 'aligned-text',
      message: 'These lines are aligned in columns, which are for reading and cannot be read back.',
      remedy:
        'Give one sentence a line, or gloss with --to sigmorphon for a file that you can edit.',
      line: aligned.number,
    });
  }
  for (const line of lines) {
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
