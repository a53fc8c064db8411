import type { TaskOptions } from '@glosskit/core';
import { batchByLength, checkpoint, fromTransformers, openSession, padded } from '@glosskit/onnx';
import { readTokenizer, tokenInputs } from '@glosskit/onnx';
import type { ModelFolder, Session, SessionOptions } from '@glosskit/onnx';
import type { Tokenize, TransformersTokenizer } from '@glosskit/onnx';
import type { Window } from './windows.js';

export interface OpenOptions extends SessionOptions {
  /** A Transformers.js tokenizer for the same base, to use instead of the folder's own. */
  tokenizer?: TransformersTokenizer;
}

/** A CPU is as fast on small batches, which waste less on padding. */
const BATCH_TOKENS = { cpu: 128, cuda: 16_384, webgpu: 4096 };

export async function openGraph(
  folder: ModelFolder,
  options: OpenOptions,
): Promise<{ session: Session; tokenize: Tokenize }> {
  const tokenize = options.tokenizer
    ? fromTransformers(options.tokenizer, folder)
    : (await readTokenizer(folder.path)).tokenize;
  return { tokenize, session: await openSession(folder.file('model.onnx'), options) };
}

/**
 * Runs the windows of every sentence, and returns what `read` makes of each unit's scores, which it
 * gets head by head.
 */
export async function scoreUnits<T>(
  session: Session,
  sentences: readonly (readonly Window[])[],
  read: (scores: Float32Array[]) => T,
  { onProgress, signal }: TaskOptions,
): Promise<T[][]> {
  const windows = sentences.flat();
  const results = new Map<Window, T[]>();
  const limits = { tokens: BATCH_TOKENS[session.device] };
  for (const batch of batchByLength(windows, (window) => window.ids.length, limits)) {
    await checkpoint(signal);
    const outputs = await session.run({
      ...tokenInputs(batch.map((window) => window.ids)),
      roles: padded(batch.map((window) => window.roles)),
      starts: padded(batch.map((window) => window.starts)),
      ends: padded(batch.map((window) => window.ends)),
    });
    const heads = Object.keys(outputs).map((_, head) => outputs[`scores.${head}`]);
    batch.forEach((window, row) => {
      const scoresOf = (unit: number): Float32Array[] =>
        heads.map(({ data, dims: [, units, labels] }) => {
          const start = (row * units + unit) * labels;
          return data.subarray(start, start + labels);
        });
      results.set(
        window,
        window.starts.map((_, unit) => read(scoresOf(unit))),
      );
    });
    onProgress?.({ stage: 'running the transformer', done: results.size, total: windows.length });
  }
  return sentences.map((own) => own.flatMap((window) => results.get(window) ?? []));
}
