// `#platform` resolves to web.ts or node/platform.ts. Nothing else knows which runtime it is on.
import type { Device, Gpu, Obstacle } from './devices.js';
import type { ModelFiles } from './files.js';

/** A graph's path or address, or its bytes with those of any weights that it keeps apart. */
export type GraphSource =
  string | { graph: Uint8Array; externalData?: { path: string; data: Uint8Array }[] };

/** An input of a graph. A dimension that varies is given by its name. */
export interface InputInfo {
  name: string;
  type: string;
  shape: readonly (number | string)[];
}

export interface RuntimeTensor {
  type: string;
  data: ArrayBufferView;
  dims: readonly number[];
}

export interface RuntimeSession {
  inputMetadata: readonly InputInfo[];
  outputNames: readonly string[];
  run(
    feeds: Record<string, RuntimeTensor>,
    outputs: readonly string[],
  ): Promise<Record<string, RuntimeTensor>>;
  endProfiling(): void;
  release(): Promise<void>;
}

/** What is used of the API that onnxruntime-node and onnxruntime-web share. */
export interface Runtime {
  Tensor: new (type: string, data: ArrayBufferView, dims: readonly number[]) => RuntimeTensor;
  InferenceSession: {
    create(graph: string | Uint8Array, options: object): Promise<RuntimeSession>;
  };
}

export interface Platform {
  /** What `auto` tries before the CPU. */
  gpus: readonly Gpu[];
  loadRuntime(): Promise<Runtime>;
  /** The runtime's session options for a device. */
  optionsFor(device: Device, threads: number | undefined): object;
  /** What keeps a GPU provider from starting, if anything does. */
  obstacleTo(device: Gpu): Promise<Obstacle | undefined>;
  /** The folder at a path in Node, or at an address in a browser. */
  filesAt(location: string): ModelFiles;
}

/** The runtime's own log would repeat on standard error what it also throws. */
export const LOG_ONLY_FATAL = 4;

export function firstLine(error: unknown): string {
  const message = (error as Partial<Error> | undefined)?.message ?? String(error);
  return message.trim().split('\n', 1)[0];
}
