import { GlosskitError, type TaskOptions } from '@glosskit/core';
import { batchByLength, checkpoint, findModel, openGraphs, parseManifest } from '@glosskit/onnx';
import { readsBytes, tokenizerIn } from '@glosskit/onnx';
import type { Device, ExportedModel, HubModel, ModelOptions } from '@glosskit/onnx';
import type { ModelSource, OpenGraphs, Placement } from '@glosskit/onnx';
import * as v from 'valibot';
import { BYTE_CODEC, subwordCodec, type Codec } from './codec.js';
import { EncodingSchema, type Encoding } from './dataset.js';
import { Decoder, type Stepper } from './decoder.js';
import { HubDecoder } from './hub-decoder.js';
import { search, type Generated, type Request } from './search.js';

const MOST_BEAMS = 32;
const DEFAULT_MAX_LENGTH = 256;
/** Attention takes memory by the square of a prompt's length. */
const MOST_PROMPT_TOKENS = 4096;

/** A step on a GPU costs about the same for one sentence as for many. `slots` counts every beam. */
const BATCH_LIMITS: Record<Device, { tokens: number; rows: number; slots: number }> = {
  cpu: { tokens: 8192, rows: 32, slots: 128 },
  cuda: { tokens: 32_768, rows: 128, slots: 256 },
  dml: { tokens: 8192, rows: 64, slots: 128 },
  coreml: { tokens: 8192, rows: 32, slots: 128 },
  webgpu: { tokens: 8192, rows: 64, slots: 128 },
};

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
const ManifestSchema = v.object({
  encoding: v.looseObject({ tokenizer: EncodingSchema.entries.tokenizer }),
  decoder: v.object({ layers: Count, heads: Count, headSize: Count, startId: Count, endId: Count }),
});
const TrainedSchema = v.object({ encoding: EncodingSchema });

export interface GenerateOptions extends TaskOptions {
  /** 1, the default, is greedy decoding. */
  beams?: number;
  /** Ranks outputs by log probability over length to this power. Default: 0; Transformers' is 1. */
  lengthPenalty?: number;
}

/** A T5: token ids in, token ids out. */
export interface Seq2Seq extends Placement {
  readonly codec: Codec;
  /** What `finetune` taught it. A model that others trained has none. */
  readonly encoding?: Encoding;
  readonly endId: number;
  generate(requests: readonly Request[], options?: GenerateOptions): Promise<Generated[]>;
  /** Text in, text out. `maxLength` is the most tokens to write; by default 256. */
  generateText(
    prompts: readonly string[],
    options?: GenerateOptions & { maxLength?: number },
  ): Promise<string[]>;
  dispose(): Promise<void>;
}

/** What differs between our exports and Optimum's. */
interface Layout {
  isBytes: boolean;
  encoding?: Encoding;
  startId: number;
  endId: number;
  start(graphs: OpenGraphs, prompts: (readonly number[])[], beams: number): Promise<Stepper>;
}

function exportedLayout({ manifest }: ExportedModel): Layout {
  const { encoding, decoder } = parseManifest(ManifestSchema, manifest);
  return {
    ...decoder,
    isBytes: encoding.tokenizer === 'bytes',
    encoding: 'prompt' in encoding ? parseManifest(TrainedSchema, manifest).encoding : undefined,
    start: ({ sessions }, prompts, beams) => Decoder.start(sessions, decoder, prompts, beams),
  };
}

async function hubLayout(model: HubModel): Promise<Layout> {
  const { decoder_start_token_id: start, pad_token_id: pad, eos_token_id: end } = model.config;
  return {
    isBytes: await readsBytes(model),
    startId: start ?? pad ?? 0,
    endId: [end ?? 1].flat()[0],
    start: ({ sessions }, prompts, beams) => HubDecoder.start(sessions, prompts, beams),
  };
}

export function assertBeams(beams: number): void {
  if (!Number.isInteger(beams) || beams < 1 || beams > MOST_BEAMS) {
    throw new GlosskitError({
      code: 'invalid-option',
      message: `A search cannot have ${beams} beams.`,
      remedy: `Choose from 1 to ${MOST_BEAMS}.`,
      option: 'beams',
    });
  }
}

function assertShort(ids: number[]): number[] {
  if (ids.length <= MOST_PROMPT_TOKENS) return ids;
  throw new GlosskitError({
    code: 'too-large',
    message: `A prompt has ${ids.length} tokens; the limit is ${MOST_PROMPT_TOKENS}.`,
    remedy: 'Split it into shorter ones.',
  });
}

export async function openFound(
  model: ExportedModel | HubModel,
  options: ModelOptions,
): Promise<Seq2Seq> {
  const layout = 'manifest' in model ? exportedLayout(model) : await hubLayout(model);
  const tokenizer = layout.isBytes ? undefined : await tokenizerIn(model.files);
  const codec = tokenizer ? subwordCodec(tokenizer) : BYTE_CODEC;
  const graphs = await openGraphs(model, options);
  const { device, precision } = graphs.placement;
  const { tokens, rows, slots } = BATCH_LIMITS[device];
  // Optimum's int8 scales a whole batch together, so an output would depend on the other prompts.
  const mostRows = 'config' in model && precision === 'int8' ? 1 : rows;

  async function generate(requests: readonly Request[], task: GenerateOptions = {}) {
    const { beams = 1, lengthPenalty, signal, onProgress } = task;
    assertBeams(beams);
    const results = new Array<Generated>(requests.length);
    const limits = { tokens, rows: Math.min(mostRows, slots / beams) };
    const lengthOf = (i: number): number => requests[i].ids.length;
    let done = 0;
    for (const indices of batchByLength([...requests.keys()], lengthOf, limits)) {
      await checkpoint(signal);
      const batch = indices.map((i) => requests[i]);
      const prompts = batch.map(({ ids }) => ids);
      const state = await layout.start(graphs, prompts, beams);
      const generated = await search(state, batch, { ...layout, beams, lengthPenalty, signal });
      indices.forEach((index, i) => (results[index] = generated[i]));
      onProgress?.({ stage: 'decoding', done: (done += batch.length), total: requests.length });
    }
    return results;
  }

  return {
    ...graphs.placement,
    codec,
    encoding: layout.encoding,
    endId: layout.endId,
    generate,
    async generateText(prompts, { maxLength = DEFAULT_MAX_LENGTH, ...task } = {}) {
      const requests = prompts.map((text) => ({ ids: assertShort(codec.encode(text)), maxLength }));
      return (await generate(requests, task)).map(({ ids }) => (tokenizer ?? codec).decode(ids));
    },
    dispose: () => graphs.dispose(),
  };
}

/**
 * Opens a T5, mT5 or ByT5 that `finetune` exported, or one in Hugging Face's ONNX layout.
 *
 * @example
 * const model = await openSeq2Seq('t5-small');
 * await model.generateText(['translate English to German: Good night.']); // ['Gute Nacht.']
 */
export async function openSeq2Seq(
  source: ModelSource,
  options: ModelOptions = {},
): Promise<Seq2Seq> {
  return openFound(await findModel(source, 'seq2seq'), options);
}
