import { GlosskitError, type Problem, type TaskOptions } from '@glosskit/core';
import type { Glosser, Sentence } from '@glosskit/igt-format';
import { streamOf, type GlossStream } from '@glosskit/igt-format/glossing';
import { assertChoice, findModel } from '@glosskit/onnx';
import type { ModelOptions, ModelSource, Placement } from '@glosskit/onnx';
import { assertBeams, openFound, type Seq2Seq } from './model.js';
import { PRESET_NAMES, PRESETS, type PresetName } from './presets/definitions.js';
import { presetGlosser } from './presets/glosser.js';
import { trainedGlosser } from './trained-glosser.js';

export interface Seq2SeqOptions extends ModelOptions {
  /** 1 is greedy decoding. The default is 1, or a preset's own number. */
  beams?: number;
  /** Whether to force one gloss for each morph. Default: true. */
  constrain?: boolean;
  /**
   * For a model of several languages, which by default recognises it from the text's morphs. For a
   * preset, the language's name in English, or its code.
   */
  language?: string;
  /** For a preset: the name or code of the translations' language. Default: the file's, or English. */
  translationLanguage?: string;
  /** The published glosser whose prompts to use, if the folder does not say. */
  preset?: PresetName;
  /** Hears of output that does not align with its words, which are then glossed `???`. */
  onProblem?: (problem: Problem) => void;
}

export interface Seq2SeqGlosser extends Glosser, Placement {
  glossStream: GlossStream;
  /** The model's gloss line for each unglossed sentence, whether it aligns or not. */
  glossLines(sentences: readonly Sentence[], options?: TaskOptions): Promise<string[]>;
  dispose(): Promise<void>;
}

export type Seq2SeqCore = Pick<Seq2SeqGlosser, 'gloss' | 'glossLines' | 'knowsMorph'>;

/** A model that `finetune` taught has its own prompt, whatever preset the options name. */
function coreOf(model: Seq2Seq, recorded: unknown, options: Seq2SeqOptions): Seq2SeqCore {
  if (model.encoding) return trainedGlosser(model, model.encoding, options);
  const name = options.preset ?? (recorded as PresetName | null | undefined);
  if (name) {
    assertChoice('preset', name, PRESET_NAMES);
    return presetGlosser(model, PRESETS[name], options);
  }
  throw new GlosskitError({
    code: 'unknown-prompt',
    message: 'The folder does not say how to prompt this model.',
    remedy: 'Name the published glosser that it is, or was trained from.',
    option: 'preset',
    candidates: [...PRESET_NAMES],
  });
}

/**
 * Opens a glosser that `finetune byt5` exported, or GlossLM or PolyGloss in ONNX.
 *
 * @example
 * const glosser = await openSeq2SeqGlosser('byt5-mixed', { beams: 4 });
 * const glossed = await glosser.gloss(sentences);
 */
export async function openSeq2SeqGlosser(
  source: ModelSource,
  options: Seq2SeqOptions = {},
): Promise<Seq2SeqGlosser> {
  if (options.beams !== undefined) assertBeams(options.beams);
  const found = await findModel(source, 'seq2seq');
  const model = await openFound(found, options);
  try {
    const core = coreOf(model, 'manifest' in found ? found.manifest.preset : undefined, options);
    const { device, precision, fallbacks } = model;
    const dispose = (): Promise<void> => model.dispose();
    return { ...core, device, precision, fallbacks, glossStream: streamOf(core.gloss), dispose };
  } catch (error) {
    await model.dispose();
    throw error;
  }
}
