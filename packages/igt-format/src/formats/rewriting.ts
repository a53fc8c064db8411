import type { Problem } from '@glosskit/core';
import type { Format, WriteOptions } from '../format.js';
import { applyEdits, type Edit } from '../lines.js';
import type { Sentence } from '../model.js';

/**
 * An `update` for the check, which calls it again only with some sentences put back as the file has
 * them. Their edits are then dropped, and the others are used again.
 */
export function rewriterOf<Options>(
  format: Pick<Format<Options>, 'editsOf' | 'update'>,
  source: string,
): (sentences: readonly Sentence[], options: Options & WriteOptions) => string {
  let first: { sentences: readonly Sentence[]; edits: Edit[][] } | undefined;
  const problems: Problem[] = [];
  const onProblem = (problem: Problem): void => void problems.push(problem);
  return (sentences, options) => {
    first ??= {
      sentences: [...sentences],
      edits: format.editsOf?.(source, sentences, { ...options, onProblem }) ?? [],
    };
    if (first.edits.length === 0) return format.update(source, sentences, options);
    const earlier = first.sentences;
    const isKept = (_: unknown, i: number): boolean => sentences[i] === earlier[i];
    const putBack = new Set(sentences.filter((own, i) => !isKept(own, i)).map(({ line }) => line));
    for (const problem of problems) if (!putBack.has(problem.line)) options.onProblem?.(problem);
    return applyEdits(source, first.edits.filter(isKept).flat());
  };
}
