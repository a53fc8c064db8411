import { GlosskitError } from '@glosskit/core';
import type { ModelKind } from '@glosskit/onnx';
import * as v from 'valibot';
import { MIN_TOKENS, type Window } from './windows.js';

/** PyTorch's mark for a unit whose label is not known. */
export const NO_LABEL = -100;
export const DEFAULT_MAX_TOKENS = 256;

export interface Example extends Window {
  /** By head, then unit. */
  labels: number[][];
}

/** What `tools/finetune` trains on. Its `encoding` is copied into the exported manifest. */
export interface Dataset<Encoding> {
  version: 1;
  kind: ModelKind;
  encoding: Encoding;
  pretrain: { ids: number[] }[];
  train: Example[];
  dev: Example[];
  /** Additions to the vocabulary, each with the pretrained pieces that initialise it. */
  newTokens?: { pieces: number[]; count: number }[];
}

export const IdSchema = v.pipe(v.number(), v.integer(), v.minValue(0));

export const LAYOUT_ENTRIES = {
  special: v.object({ before: v.array(IdSchema), after: v.array(IdSchema), unknown: IdSchema }),
  maxTokens: v.pipe(IdSchema, v.minValue(MIN_TOKENS)),
};

export function assertMaxTokens(maxTokens: number): void {
  if (Number.isInteger(maxTokens) && maxTokens >= MIN_TOKENS) return;
  throw new GlosskitError({
    code: 'invalid-option',
    message: `A window of ${maxTokens} tokens is too short.`,
    remedy: `Allow at least ${MIN_TOKENS}.`,
  });
}

/** Shares a sentence's labels out among its windows, and drops the windows that get none. */
export function toExamples(windows: readonly Window[], labels: readonly number[][]): Example[] {
  let end = 0;
  return windows
    .map((window) => {
      const start = end;
      end += window.starts.length;
      return { ...window, labels: labels.map((row) => row.slice(start, end)) };
    })
    .filter((example) => example.labels.flat().some((label) => label !== NO_LABEL));
}
