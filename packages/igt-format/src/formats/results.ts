// Runs a checked write, and gives its result in the shape that the caller asked for.
import { GlosskitError } from '@glosskit/core';
import { runLater, runNow, type Steps, type Written } from '../checking/index.js';
import { encodedChunks, encodePieces } from '../encoding/index.js';
import type { WriteOptions } from '../format.js';
import { joined, type Pieces } from '../pieces.js';
import type { Saved } from './document.js';
import type { Content } from './writing.js';

export type Writes = Steps<Written<Content>>;

/** With nobody to hear of it, a sentence that was not written is an error. */
export function textOf(steps: Writes, { onProblem }: WriteOptions): string {
  const { content, problems } = runNow(steps);
  for (const problem of problems) {
    if (onProblem) onProblem(problem);
    else if (problem.code === 'not-written') throw new GlosskitError(problem);
  }
  return joined(content as Pieces);
}

export async function savedOf(steps: Writes, format: string, encoding = 'utf-8'): Promise<Saved> {
  const { content, sentences, problems } = await runLater(steps);
  if (ArrayBuffer.isView(content)) return { format, bytes: content, sentences, problems };
  // Another encoding may lack a character, which must be known now.
  if (typeof content === 'string' || encoding !== 'utf-8')
    return { format, bytes: encodePieces(content, encoding), sentences, problems };
  let bytes: Uint8Array | undefined;
  const saved = {
    format,
    get bytes() {
      return (bytes ??= encodePieces(content));
    },
    sentences,
    problems,
  };
  const chunks = {
    async *[Symbol.asyncIterator]() {
      for (const chunk of encodedChunks(content)) yield await Promise.resolve(chunk);
    },
  };
  // Not enumerable, so that a copy of the result, such as a worker's message, has only its bytes.
  return Object.defineProperty(saved, 'chunks', { value: chunks });
}
