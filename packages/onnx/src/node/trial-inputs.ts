// Made-up inputs for any graph that this package opens, from the names and shapes that it declares.
import { seededRandom } from '@glosskit/core';
import type { InputInfo } from '../platform.js';
import type { Session } from '../session.js';
import type { Inputs, TensorData } from '../tensors.js';

const SENTENCE_TOKENS = 32;
const PROMPT_BYTES = 256;
const WRITTEN_TOKENS = 64;
/** Every vocabulary has these ids, and they are not special. */
const [FIRST_ID, ID_COUNT] = [5, 30];
/** A prime, so that no two rows of a matrix repeat each other. */
const POOL_SIZE = 65_521;

/** Values of either sign up to `2 ** exponent`, each exact in both float32 and float16. */
export function randomFloats(
  type: string,
  length: number,
  exponent: number,
): Float32Array | Uint16Array {
  const random = seededRandom(1);
  const values = type === 'float16' ? new Uint16Array(length) : new Float32Array(length);
  for (let i = 0; i < Math.min(length, POOL_SIZE); i++) {
    const isNegative = random() < 0.5;
    const power = exponent - 1 - Math.floor(random() * 3);
    const fraction = Math.floor(random() * 1024);
    values[i] =
      type === 'float16'
        ? (Number(isNegative) << 15) | ((power + 15) << 10) | fraction
        : (isNegative ? -1 : 1) * (1 + fraction / 1024) * 2 ** power;
  }
  for (let filled = POOL_SIZE; filled < length; filled *= 2) values.copyWithin(filled, 0, filled);
  return values;
}

export const isDecoder = ({ inputs }: Session): boolean =>
  inputs.has('position') || inputs.has('encoder_attention_mask');

/** How many tokens a run reads or, for a decoder, writes. */
export const tokensPerRow = (session: Session): number =>
  isDecoder(session) ? 1 : SENTENCE_TOKENS;

function sizeOf(axis: string, rows: number, session: Session): number {
  if (axis.startsWith('batch')) return rows;
  if (axis === 'beams' || axis === 'decoder_sequence_length') return 1;
  if (axis === 'room' || axis.startsWith('past_decoder')) return WRITTEN_TOKENS;
  return isDecoder(session) ? PROMPT_BYTES : SENTENCE_TOKENS;
}

function dataOf({ name, type }: InputInfo, dims: readonly number[]): TensorData {
  const length = dims.reduce((size, dim) => size * dim, 1);
  if (type.startsWith('float')) return randomFloats(type, length, 0);
  if (type === 'bool') return new Uint8Array(length).fill(1);
  const random = seededRandom(2);
  const valueAt = (i: number): number => {
    if (name.endsWith('mask')) return 1;
    if (name === 'starts' || name === 'ends') return (i % dims[1]) + Number(name === 'ends');
    if (name === 'position') return WRITTEN_TOKENS - 1;
    if (name === 'roles' || name === 'token_type_ids') return 0;
    return FIRST_ID + Math.floor(random() * ID_COUNT);
  };
  return Int32Array.from({ length }, (_, i) => valueAt(i));
}

export function trialInputs(session: Session, rows: number): Inputs {
  const inputs: Inputs = {};
  for (const input of session.inputs.values()) {
    const dims = input.shape.map((dim) =>
      typeof dim === 'number' ? dim : sizeOf(dim, rows, session),
    );
    inputs[input.name] = { data: dataOf(input, dims), dims };
  }
  return inputs;
}
