// Decodes with the graphs that Optimum exports. They take and return the whole cache at each step.
import { asFloat32, floatZeros, rowSize, tokenInputs } from '@glosskit/onnx';
import type { Inputs, Session, Tensor, TensorData } from '@glosskit/onnx';
import { dropRowOf, type Stepper } from './decoder.js';

const PAST = 'past_key_values.';
const PRESENT = 'present.';

/** The encoder's keys and values never change, so only the first step is asked for them. */
const isOfSource = (name: string): boolean => name.includes('.encoder.');

function repeatRows(tensor: Tensor<TensorData>, times: number): Tensor<TensorData> {
  if (times === 1) return tensor;
  const { data, dims } = tensor;
  const size = rowSize(tensor);
  const repeated = new (data.constructor as new (length: number) => TensorData)(
    data.length * times,
  );
  for (let slot = 0; slot < dims[0] * times; slot++) {
    const row = Math.floor(slot / times);
    repeated.set(data.subarray(row * size, (row + 1) * size), slot * size);
  }
  return { data: repeated, dims: [dims[0] * times, ...dims.slice(1)] };
}

/** A merged decoder wants a cache on its first step too, and does not read it. */
function emptyCache({ inputs }: Session, slots: number): Inputs {
  const cache: Inputs = {};
  for (const { name, type, shape } of inputs.values()) {
    if (!name.startsWith(PAST)) continue;
    cache[name] = {
      data: floatZeros(type, 0),
      dims: [slots, Number(shape[1]), 0, Number(shape[3])],
    };
  }
  return cache;
}

/** Each tensor has a row for each slot. */
export class HubDecoder implements Stepper {
  private cache: Inputs = {};
  private histories: number[][];

  private constructor(
    private readonly first: Session,
    /** Missing if the export has no cache. */
    private readonly later: Session | undefined,
    private readonly source: Inputs,
    private readonly beams: number,
  ) {
    const slots = source.encoder_attention_mask.dims[0];
    this.histories = Array.from({ length: slots }, () => []);
  }

  static async start(
    { encoder, decoder, withPast }: Readonly<Record<string, Session>>,
    prompts: readonly (readonly number[])[],
    beams: number,
  ): Promise<HubDecoder> {
    const { ids, mask } = tokenInputs(prompts);
    const encoded = await encoder.runRaw({ input_ids: ids, attention_mask: mask });
    const source = {
      encoder_hidden_states: repeatRows(encoded.last_hidden_state, beams),
      encoder_attention_mask: repeatRows(mask, beams),
    };
    const isMerged = decoder.inputs.has('use_cache_branch');
    return new HubDecoder(decoder, isMerged ? decoder : withPast, source, beams);
  }

  async step(tokens: Int32Array): Promise<Tensor> {
    const { histories, later } = this;
    const isFirst = histories[0].length === 0;
    histories.forEach((history, slot) => history.push(tokens[slot]));
    const session = isFirst ? this.first : (later ?? this.first);
    const isKept = (name: string): boolean =>
      later !== undefined && name.startsWith(PRESENT) && (isFirst || !isOfSource(name));
    const fed = later ? tokens : Int32Array.from(histories.flat());
    const { logits, ...present } = await session.runRaw(
      {
        ...this.source,
        ...(isFirst ? emptyCache(session, tokens.length) : this.cache),
        input_ids: { data: fed, dims: [tokens.length, fed.length / tokens.length] },
        use_cache_branch: { data: Uint8Array.of(Number(!isFirst)), dims: [1] },
      },
      ['logits', ...session.outputs.filter(isKept)],
    );
    for (const [name, tensor] of Object.entries(present)) {
      this.cache[name.replace(PRESENT, PAST)] = tensor;
    }
    const [slots, length, vocabulary] = logits.dims;
    // Without a cache there are logits for every position. Those of the last move to the front.
    for (let slot = 0; length > 1 && slot < slots; slot++) {
      const end = (slot + 1) * length * vocabulary;
      logits.data.copyWithin(slot * vocabulary, end - vocabulary, end);
    }
    const data = logits.data.subarray(0, slots * vocabulary);
    return asFloat32({ data, dims: [slots / this.beams, this.beams, vocabulary] });
  }

  copyBeam(row: number, from: number, to: number): void {
    const [source, target] = [row * this.beams + from, row * this.beams + to];
    this.histories[target] = [...this.histories[source]];
    for (const [name, tensor] of Object.entries(this.cache)) {
      const size = rowSize(tensor);
      if (!isOfSource(name))
        tensor.data.copyWithin(target * size, source * size, (source + 1) * size);
    }
  }

  dropRow(row: number): void {
    const last = this.histories.splice(-this.beams);
    const first = row * this.beams;
    if (first < this.histories.length) this.histories.splice(first, this.beams, ...last);
    for (const tensor of [...Object.values(this.source), ...Object.values(this.cache)]) {
      dropRowOf(tensor, first, this.beams);
    }
  }
}
