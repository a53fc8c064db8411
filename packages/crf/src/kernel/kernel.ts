import { crfError } from '../errors.js';
import { KERNEL_BASE64 } from './binary.js';

/** The functions that assembly/index.ts exports, which are documented there. */
type KernelFunction =
  | 'allocate'
  | 'createDictionary'
  | 'internBatch'
  | 'addWeighted'
  | 'scoreBatch'
  | 'configureKeys'
  | 'slotOfKey'
  | 'addKeyedRows'
  | 'exponentiate'
  | 'sweep'
  | 'bestPath'
  | 'configureChain'
  | 'loadTransitions'
  | 'finishTransitions'
  | 'configureLikelihood'
  | 'scatterWeights'
  | 'gatherGradient'
  | 'sumGroups'
  | 'addSequences'
  | 'spreadGroups'
  | 'dot'
  | 'penalise'
  | 'move'
  | 'subtract'
  | 'narrowDot'
  | 'addThenDot'
  | 'scaleThenDot';

export type Kernel = Record<KernelFunction, (...values: number[]) => number>;

/** What is used of `WebAssembly.Memory`, a type that Node's declarations lack. */
export interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

export interface Workspace<Region extends string> {
  kernel: Kernel;
  buffer: ArrayBuffer;
  /** Each region's address in `buffer`. */
  at: Record<Region, number>;
}

const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;
const MAX_BYTES = 2 ** 32 - PAGE_BYTES;

let compiled: WebAssembly.Module | undefined;

export const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

export function checkFitsInMemory(bytes: number): void {
  if (bytes <= MAX_BYTES) return;
  throw crfError(
    'crf-too-large',
    'Training needs more than the 4 GB that WebAssembly can address.',
    'Use fewer attributes or labels, or shorter sequences.',
  );
}

export function instantiate(): { kernel: Kernel; memory: Memory } {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNEL_BASE64), (c) => c.charCodeAt(0)));
  const { exports } = new WebAssembly.Instance(compiled);
  return { kernel: exports as Kernel, memory: exports.memory as WebAssembly.Memory };
}

/** A kernel of its own, with a zeroed region of each given size in bytes. */
export function createWorkspace<Region extends string>(
  sizes: Record<Region, number>,
): Workspace<Region> {
  const { kernel, memory } = instantiate();
  const start = memory.buffer.byteLength;
  const at = {} as Record<Region, number>;
  let end = start;
  for (const region of Object.keys(sizes) as Region[]) {
    at[region] = end;
    end += roundUp(sizes[region], CACHE_LINE_BYTES);
  }
  checkFitsInMemory(end);
  memory.grow(Math.ceil((end - start) / PAGE_BYTES));
  return { kernel, buffer: memory.buffer, at };
}
