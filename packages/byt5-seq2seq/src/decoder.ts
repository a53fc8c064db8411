import { asFloat32, floatZeros, rowSize, tokenInputs } from '@glosskit/onnx';
import type { Inputs, Session, Tensor, TensorData } from '@glosskit/onnx';

export interface DecoderShape {
  layers: number;
  heads: number;
  headSize: number;
}

/** The decoder reads the cache's spare room too, so it grows only a little at a time. */
const ROOM_STEP = 16;

/** A decoder's state for one batch: a row for each sentence, with a slot in it for each beam. */
export interface Stepper {
  /** Takes the last token of each slot, and returns the logits of the next. */
  step(tokens: Int32Array): Promise<Tensor>;
  /** Gives one of a row's slots the history of another. */
  copyBeam(row: number, from: number, to: number): void;
  /** Removes a finished row. The last row takes its place. */
  dropRow(row: number): void;
}

/** Moves a tensor's last `count` rows over those from `first`, and shortens it. */
export function dropRowOf(tensor: Tensor<TensorData>, first: number, count = 1): void {
  const size = rowSize(tensor);
  const left = tensor.dims[0] - count;
  tensor.data.copyWithin(first * size, left * size);
  tensor.data = tensor.data.subarray(0, left * size);
  tensor.dims = [left, ...tensor.dims.slice(1)];
}

/**
 * Decodes with the graphs that `finetune` exports. A step returns only its new keys and values. The
 * encoder's outputs and the cache keep the graph's own type, which for a GPU is float16.
 */
export class Decoder implements Stepper {
  private position = 0;
  private room = 0;
  /** Each is [rows, beams, heads, room, headSize]. */
  private cache: Inputs = {};

  private constructor(
    private readonly session: Session,
    private readonly shape: DecoderShape,
    private readonly source: Inputs,
    private rows: number,
    private readonly beams: number,
  ) {}

  static async start(
    sessions: Readonly<Record<string, Session>>,
    shape: DecoderShape,
    prompts: readonly (readonly number[])[],
    beams: number,
  ): Promise<Decoder> {
    const inputs = tokenInputs(prompts);
    const source = { ...(await sessions.encoder.runRaw(inputs)), mask: inputs.mask };
    return new Decoder(sessions.decoder, shape, source, prompts.length, beams);
  }

  async step(tokens: Int32Array): Promise<Tensor> {
    if (this.position === this.room) this.grow();
    const { room, position } = this;
    const { headSize } = this.shape;
    const outputs = await this.session.runRaw({
      ...this.source,
      ...this.cache,
      tokens: { data: tokens, dims: [this.rows, this.beams] },
      position: { data: Int32Array.of(position), dims: [1] },
    });
    for (const [name, { data }] of Object.entries(this.cache)) {
      const fresh = outputs[`new_${name}`].data;
      for (let from = 0, to = position * headSize; from < fresh.length; to += room * headSize) {
        for (let i = 0; i < headSize; i++) data[to + i] = fresh[from++];
      }
    }
    this.position++;
    return asFloat32(outputs.logits);
  }

  copyBeam(row: number, from: number, to: number): void {
    const size = this.shape.heads * this.room * this.shape.headSize;
    const first = row * this.beams;
    for (const { data } of Object.values(this.cache)) {
      data.copyWithin((first + to) * size, (first + from) * size, (first + from + 1) * size);
    }
  }

  dropRow(row: number): void {
    this.rows--;
    for (const tensor of [...Object.values(this.source), ...Object.values(this.cache)]) {
      dropRowOf(tensor, row);
    }
  }

  private grow(): void {
    const { layers, heads, headSize } = this.shape;
    const used = this.room * headSize;
    this.room += ROOM_STEP;
    const stride = this.room * headSize;
    const strips = this.rows * this.beams * heads;
    for (let layer = 0; layer < layers; layer++) {
      for (const name of [`keys.${layer}`, `values.${layer}`]) {
        const data = floatZeros(this.session.inputs.get(name)?.type, strips * stride);
        for (let strip = 0; used > 0 && strip < strips; strip++) {
          data.set(
            this.cache[name].data.subarray(strip * used, (strip + 1) * used),
            strip * stride,
          );
        }
        this.cache[name] = { data, dims: [this.rows, this.beams, heads, this.room, headSize] };
      }
    }
  }
}
