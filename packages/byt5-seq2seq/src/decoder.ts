import { tokenInputs, type Inputs, type Session, type Tensor } from '@glosskit/onnx';

export interface DecoderShape {
  layers: number;
  heads: number;
  headSize: number;
}

/** The decoder reads the cache's spare room too, so it grows only a little at a time. */
const ROOM_STEP = 16;

type Rows = Tensor<Float32Array | Int32Array>;

const rowSize = ({ dims }: Rows): number => dims.slice(1).reduce((size, dim) => size * dim, 1);

/** The decoder's state for one batch: a row for each sentence, with `beams` slots in each. */
export class Decoder {
  private position = 0;
  private room = 0;
  /** Each is [rows, beams, heads, room, headSize]. */
  private cache: Record<string, Tensor> = {};

  private constructor(
    private readonly session: Session,
    private readonly shape: DecoderShape,
    private readonly source: Inputs,
    private rows: number,
    private readonly beams: number,
  ) {}

  static async start(
    sessions: { encoder: Session; decoder: Session },
    shape: DecoderShape,
    prompts: readonly (readonly number[])[],
    beams: number,
  ): Promise<Decoder> {
    const inputs = tokenInputs(prompts);
    const source = { ...(await sessions.encoder.run(inputs)), mask: inputs.mask };
    return new Decoder(sessions.decoder, shape, source, prompts.length, beams);
  }

  /** Takes the last token of each slot, and returns the logits of the next. */
  async step(tokens: Int32Array): Promise<Tensor> {
    if (this.position === this.room) this.grow();
    const { room, position } = this;
    const { headSize } = this.shape;
    const outputs = await this.session.run({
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
    return outputs.logits;
  }

  /** Gives one of a row's slots the history of another. */
  copyBeam(row: number, from: number, to: number): void {
    const size = this.shape.heads * this.room * this.shape.headSize;
    const first = row * this.beams;
    for (const { data } of Object.values(this.cache)) {
      data.copyWithin((first + to) * size, (first + from) * size, (first + from + 1) * size);
    }
  }

  /** Removes a finished row. The last row takes its place. */
  dropRow(row: number): void {
    const last = --this.rows;
    const tensors: Rows[] = [...Object.values(this.source), ...Object.values(this.cache)];
    for (const tensor of tensors) {
      const size = rowSize(tensor);
      tensor.data.copyWithin(row * size, last * size);
      tensor.data = tensor.data.subarray(0, last * size);
      tensor.dims = [last, ...tensor.dims.slice(1)];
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
        const data = new Float32Array(strips * stride);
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
