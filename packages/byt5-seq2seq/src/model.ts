import { GlosskitError, type TaskOptions } from '@glosskit/core';
import { batchByLength, checkpoint, openModelFolder, openSession } from '@glosskit/onnx';
import { parseManifest, readTokenizer } from '@glosskit/onnx';
import type { Device, SessionOptions } from '@glosskit/onnx';
import * as v from 'valibot';
import { BYTE_CODEC, subwordCodec, type Codec } from './codec.js';
import { EncodingSchema, type Encoding } from './dataset.js';
import { Decoder } from './decoder.js';
import { search, type Generated, type Request } from './search.js';

const MOST_BEAMS = 32;
const BATCH_LIMITS = { tokens: 8192, rows: 32 };

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
const ManifestSchema = v.object({
  encoding: EncodingSchema,
  decoder: v.object({ layers: Count, heads: Count, headSize: Count, startId: Count, endId: Count }),
});

export interface GenerateOptions extends TaskOptions {
  /** 1, the default, is greedy decoding. */
  beams?: number;
}

/** An exported T5: token ids in, token ids out. */
export interface Seq2Seq {
  readonly device: Device;
  readonly codec: Codec;
  readonly encoding: Encoding;
  readonly endId: number;
  generate(requests: readonly Request[], options?: GenerateOptions): Promise<Generated[]>;
  dispose(): Promise<void>;
}

/**
 * Opens the graphs that `finetune byt5` exported.
 *
 * @example
 * const model = await openSeq2Seq('byt5-mixed');
 * const [{ ids }] = await model.generate([{ ids: model.codec.encode(prompt), maxLength: 200 }]);
 * model.codec.decode(ids);
 */
export async function openSeq2Seq(path: string, options: SessionOptions = {}): Promise<Seq2Seq> {
  const folder = await openModelFolder(path, 'seq2seq');
  const { encoding, decoder: shape } = parseManifest(ManifestSchema, folder.manifest);
  const codec =
    encoding.tokenizer === 'bytes' ? BYTE_CODEC : subwordCodec(await readTokenizer(path));
  const decoderPath = folder.file('decoder.onnx');
  const encoder = await openSession(folder.file('encoder.onnx'), options);
  const { device } = encoder;
  const decoder = await openSession(decoderPath, { ...options, device }).catch(async (error) => {
    await encoder.dispose();
    throw error;
  });

  async function generate(requests: readonly Request[], task: GenerateOptions = {}) {
    const { beams = 1, signal, onProgress } = task;
    if (!Number.isInteger(beams) || beams < 1 || beams > MOST_BEAMS) {
      throw new GlosskitError({
        code: 'invalid-option',
        message: `A search cannot have ${beams} beams.`,
        remedy: `Choose from 1 to ${MOST_BEAMS}.`,
      });
    }
    const results = new Array<Generated>(requests.length);
    const limits = { ...BATCH_LIMITS, rows: Math.min(BATCH_LIMITS.rows, 128 / beams) };
    let done = 0;
    for (const indices of batchByLength(
      [...requests.keys()],
      (i) => requests[i].ids.length,
      limits,
    )) {
      await checkpoint(signal);
      const batch = indices.map((i) => requests[i]);
      const prompts = batch.map(({ ids }) => ids);
      const state = await Decoder.start({ encoder, decoder }, shape, prompts, beams);
      const generated = await search(state, batch, { ...shape, beams, signal });
      indices.forEach((index, i) => (results[index] = generated[i]));
      onProgress?.({ stage: 'decoding', done: (done += batch.length), total: requests.length });
    }
    return results;
  }

  return {
    device,
    codec,
    encoding,
    endId: shape.endId,
    generate,
    async dispose() {
      await encoder.dispose();
      await decoder.dispose();
    },
  };
}
