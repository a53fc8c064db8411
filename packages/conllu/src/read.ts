import type { Problem } from '@glosskit/core';
import { declaredColumns } from './model.js';
import type { ConlluDocument, ConlluSentence, Dialect } from './model.js';
import { ConlluReader, type ReadOptions } from './reader.js';

/**
 * Reads a whole file.
 *
 * @example
 * parseConllu('1\tChe\tgn\n').sentences[0].rows; // [{ ID: '1', FORM: 'Che', TAG: 'gn' }]
 */
export function parseConllu(source: string): ConlluDocument {
  const problems: Problem[] = [];
  const reader = new ConlluReader({ onProblem: (problem) => problems.push(problem) });
  const sentences = reader.push(source).concat(reader.end());
  return {
    dialect: reader.dialect,
    columns: reader.columns,
    sentences,
    problems,
    lineBreak: /\r\n?|\n/.exec(source)?.[0] ?? '\n',
    byteOrderMark: source.startsWith('\uFEFF'),
  };
}

/** Reads sentences from pieces of text, such as `createReadStream(path, 'utf8')`. */
export async function* readSentences(
  pieces: AsyncIterable<string> | Iterable<string>,
  options?: ReadOptions,
): AsyncGenerator<ConlluSentence> {
  const reader = new ConlluReader(options);
  for await (const piece of pieces) yield* reader.push(piece);
  yield* reader.end();
}

/** Recognises a dialect from the first row, without checking the rest. */
export function detectDialect(source: string): Dialect | undefined {
  for (const [line] of source.matchAll(/[^\r\n\uFEFF]+/g)) {
    if (declaredColumns(line)) return 'conllu-plus';
    if (line.startsWith('#') || line.trim() === '') continue;
    if (!/^\d[\d.-]*\t/.test(line)) return undefined;
    return line.trimEnd().split('\t', 4).length > 3 ? 'conllu' : 'gua-spa';
  }
  return undefined;
}
