import type { RuntimeTensor } from './platform.js';

export interface Tensor<Data = Float32Array> {
  data: Data;
  dims: readonly number[];
}

/** A `Uint16Array` holds the bits of float16 values, and a `Uint8Array` booleans. */
export type TensorData = Float32Array | Uint16Array | Int32Array | Uint8Array;

export type Inputs = Record<string, Tensor<TensorData>>;

/** Zeros for a float input of the given type. */
export function floatZeros(type: string | undefined, length: number): Float32Array | Uint16Array {
  return type === 'float16' ? new Uint16Array(length) : new Float32Array(length);
}

/** The size of one item along a tensor's first dimension. */
export function rowSize({ dims }: Tensor<unknown>): number {
  return dims.slice(1).reduce((size, dim) => size * dim, 1);
}

function fromHalf(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (fraction + 1024) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

let halves: Float32Array | undefined;

export function asFloat32({ data, dims }: Tensor<TensorData>): Tensor {
  if (!(data instanceof Uint16Array)) return { data: data as Float32Array, dims };
  const table = (halves ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => fromHalf(bits)));
  const widened = new Float32Array(data.length);
  for (let i = 0; i < data.length; i++) widened[i] = table[data[i]];
  return { data: widened, dims };
}

/** Most graphs that others export take their integers in 64 bits. */
export function toRuntime(data: TensorData, type: string): ArrayBufferView {
  return type === 'int64' ? BigInt64Array.from(data as Int32Array, BigInt) : data;
}

/** An engine that has `Float16Array` gives that, and an older one the bits. */
export function fromRuntime({ type, data, dims }: RuntimeTensor): Tensor<TensorData> {
  if (type !== 'float16') return { data: data as TensorData, dims };
  return { data: new Uint16Array(data.buffer, data.byteOffset, data.byteLength / 2), dims };
}
