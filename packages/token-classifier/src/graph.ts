import type { TaskOptions } from '@glosskit/core';
import { assertNumbers, batchByLength, checkpoint, fromTransformers } from '@glosskit/onnx';
import { openGraphs, padded, tokenInputs, tokenizerIn } from '@glosskit/onnx';
import type { BatchLimits, Device, ExportedModel, ModelOptions } from '@glosskit/onnx';
import type { OpenGraphs, Tensor, Tokenize, TransformersTokenizer } from '@glosskit/onnx';
import type { Window } from './windows.js';

export interface OpenOptions extends ModelOptions {
  /** A Transformers.js tokenizer for the same base, to use instead of the folder's own. */
  tokenizer?: TransformersTokenizer;
}

/** A CPU is as fast on small batches, which waste less on padding. A GPU needs large ones. */
export const BATCH_TOKENS: Record<Device, number> = {
  cpu: 128,
  cuda: 16_384,
  dml: 4096,
  coreml: 2048,
  webgpu: 4096,
};

/** Scores a batch of windows. It gives each head's scores for a unit of one of them. */
export interface Scorer {
  limits: BatchLimits;
  run(batch: readonly Window[]): Promise<(row: number, unit: number) => Float32Array[]>;
}

/** The scores at one place in a tensor of [rows, places, labels]. */
export function scoresAt({ data, dims }: Tensor, row: number, place: number): Float32Array {
  const [, places, labels] = dims;
  const start = (row * places + place) * labels;
  return data.subarray(start, start + labels);
}

export async function openExported(
  model: ExportedModel,
  options: OpenOptions,
): Promise<{ graphs: OpenGraphs; scorer: Scorer; tokenize: Tokenize }> {
  const tokenize = options.tokenizer
    ? fromTransformers(options.tokenizer, model)
    : (await tokenizerIn(model.files)).tokenize;
  const graphs = await openGraphs(model, options);
  const session = graphs.sessions.model;
  const scorer: Scorer = {
    limits: { tokens: BATCH_TOKENS[session.device] },
    async run(batch) {
      const outputs = await session.run({
        ...tokenInputs(batch.map((window) => window.ids)),
        roles: padded(batch.map((window) => window.roles)),
        starts: padded(batch.map((window) => window.starts)),
        ends: padded(batch.map((window) => window.ends)),
      });
      const heads = session.outputs.map((_, head) => outputs[`scores.${head}`]);
      return (row, unit) => heads.map((head) => scoresAt(head, row, unit));
    },
  };
  return { graphs, scorer, tokenize };
}

/**
 * Runs the windows of every sentence, and returns what `read` makes of each unit's scores, which it
 * gets head by head.
 */
export async function scoreUnits<T>(
  scorer: Scorer,
  sentences: readonly (readonly Window[])[],
  read: (scores: Float32Array[]) => T,
  { onProgress, signal }: TaskOptions,
): Promise<T[][]> {
  const windows = sentences.flat();
  const results = new Map<Window, T[]>();
  for (const batch of batchByLength(windows, (window) => window.ids.length, scorer.limits)) {
    await checkpoint(signal);
    const scoresOf = await scorer.run(batch);
    batch.forEach((window, row) => {
      const readUnit = (_: number, unit: number): T => {
        const scores = scoresOf(row, unit);
        scores.forEach(assertNumbers);
        return read(scores);
      };
      results.set(window, window.starts.map(readUnit));
    });
    onProgress?.({ stage: 'running the transformer', done: results.size, total: windows.length });
  }
  return sentences.map((own) => own.flatMap((window) => results.get(window) ?? []));
}
