// The layouts that Optimum, Transformers.js and Sentence Transformers give an ONNX export.
import { GlosskitError } from '@glosskit/core';
import * as v from 'valibot';
import type { Precision } from './devices.js';
import { missing, readJson, type ModelFiles } from './files.js';
import type { GraphSet } from './placement.js';

export const CONFIG = 'config.json';

const Id = v.pipe(v.number(), v.integer(), v.minValue(0));
const ConfigSchema = v.looseObject({
  model_type: v.optional(v.string()),
  architectures: v.nullish(v.array(v.string())),
  id2label: v.optional(v.record(v.string(), v.string())),
  max_position_embeddings: v.nullish(v.number()),
  pad_token_id: v.nullish(Id),
  eos_token_id: v.nullish(v.union([Id, v.array(Id)])),
  decoder_start_token_id: v.nullish(Id),
});
export type HubConfig = v.InferOutput<typeof ConfigSchema>;

/** A folder in Hugging Face's layout. It has no checksums. */
export interface HubModel {
  readonly kind: 'word-tagger' | 'seq2seq';
  readonly files: ModelFiles;
  readonly graphs: readonly GraphSet[];
  readonly config: HubConfig;
}

const T5_FAMILY = ['t5', 'mt5', 'umt5'];

const SUFFIXES: Record<Precision, string[]> = {
  fp32: ['', '_optimized'],
  fp16: ['_fp16'],
  int8: ['_quantized', '_int8', '_uint8', '_optimized_quantized'],
  int4: ['_q4', '_bnb4'],
};

/** Each kind's sets of graphs, by role, best first. The last decoder has no cache. */
const LAYOUTS: Record<HubModel['kind'], Record<string, string>[]> = {
  'word-tagger': [{ model: 'model' }],
  seq2seq: [
    { encoder: 'encoder_model', decoder: 'decoder_model_merged' },
    { encoder: 'encoder_model', decoder: 'decoder_model', withPast: 'decoder_with_past_model' },
    { encoder: 'encoder_model', decoder: 'decoder_model' },
  ],
};

function unsupported(message: string): GlosskitError {
  const remedy = 'Name a token classifier, or a T5, mT5 or ByT5.';
  return new GlosskitError({ code: 'unsupported-model', message, remedy });
}

function kindOf({ model_type: type = '', architectures, id2label }: HubConfig): HubModel['kind'] {
  const [name] = architectures ?? [];
  const isClassifier = name ? name.endsWith('ForTokenClassification') : !T5_FAMILY.includes(type);
  if (isClassifier && id2label) return 'word-tagger';
  if (T5_FAMILY.includes(type) && !/For(Token|Sequence|Question)|EncoderModel/.test(name ?? '')) {
    return 'seq2seq';
  }
  if (isClassifier) throw unsupported(`${CONFIG} has no labels in "id2label".`);
  throw unsupported(`This model is a ${name}, which Glosskit cannot run.`);
}

async function findGraphs(files: ModelFiles, kind: HubModel['kind']): Promise<GraphSet[]> {
  // Over HTTP, each question is a request.
  const answers = new Map<string, Promise<boolean>>();
  const has = (name: string): Promise<boolean> => {
    const answer = answers.get(name) ?? files.has(name);
    answers.set(name, answer);
    return answer;
  };
  async function firstWith(precision: Precision): Promise<GraphSet[]> {
    for (const folder of ['', 'onnx/']) {
      for (const suffix of SUFFIXES[precision]) {
        layouts: for (const layout of LAYOUTS[kind]) {
          const names: Record<string, string> = {};
          for (const [role, stem] of Object.entries(layout)) {
            names[role] = `${folder}${stem}${suffix}.onnx`;
            if (!(await has(names[role]))) continue layouts;
          }
          // T5's activations overflow fp16, unless the export takes care, as ours does.
          return [{ precision, names, isDoubtful: kind === 'seq2seq' && precision === 'fp16' }];
        }
      }
    }
    return [];
  }
  return (await Promise.all((Object.keys(SUFFIXES) as Precision[]).map(firstWith))).flat();
}

export async function findHubModel(files: ModelFiles): Promise<HubModel> {
  const parsed = v.safeParse(ConfigSchema, await readJson(files, CONFIG));
  if (!parsed.success) {
    throw unsupported(`${CONFIG} has a wrong "${v.getDotPath(parsed.issues[0]) ?? 'content'}".`);
  }
  const config = parsed.output;
  const kind = kindOf(config);
  const graphs = await findGraphs(files, kind);
  if (graphs.length === 0) {
    const stems = Object.values(LAYOUTS[kind][0]).map((stem) => `${stem}.onnx`);
    throw missing(
      `ONNX export (${stems.join(' and ')}, here or in onnx/)`,
      'Convert the checkpoint with "finetune convert", or export it with Optimum.',
    );
  }
  return { kind, files, graphs, config };
}
