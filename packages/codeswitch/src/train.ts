import { pauser, GlosskitError, type TaskOptions } from '@glosskit/core';
import { packModel, unpackModel } from '@glosskit/core/model-file';
import type { LayerScores } from './decode.js';
import { goldLayers } from './gold.js';
import type { Sentence } from './model.js';
import { baseline } from './presets/baseline.js';
import { defaultPreset } from './presets/default/index.js';
import { paperCrf } from './presets/paper-crf.js';
import type { Preset } from './presets/preset.js';
import { learnScheme, type Scheme } from './scheme.js';
import { tagByScores, type Tagger } from './tagger.js';

export type PresetName = 'default' | 'paper-crf' | 'baseline';

const PRESETS: Record<PresetName, Preset<unknown>> = {
  default: defaultPreset,
  'paper-crf': paperCrf,
  baseline,
};

/** A model's weights name its features, so any change to the features needs a new version. */
const MODEL_KIND = { kind: 'codeswitch', version: 2 };

export interface TrainOptions extends TaskOptions {
  preset?: PresetName;
  /** The contents of unlabelled texts or word lists. Each should be mostly in one language. */
  unlabelled?: readonly string[];
}

export interface TrainedTagger extends Tagger {
  readonly preset: PresetName;
  /** The bytes of a model file, for {@link loadTagger}. */
  save(): Uint8Array;
}

interface Content {
  preset: PresetName;
  scheme: Scheme;
  data: unknown;
}

function openTagger(content: Content): TrainedTagger {
  const { preset, scheme, data } = content;
  const scoreForms = PRESETS[preset].open(data, scheme);
  async function score(sentences: readonly Sentence[], { onProgress, signal }: TaskOptions = {}) {
    const pause = pauser(signal);
    const scores: LayerScores[] = [];
    for (const { tokens } of sentences) {
      await pause();
      scores.push(scoreForms(tokens.map(({ form }) => form)));
      onProgress?.({ stage: 'tagging', done: scores.length, total: sentences.length });
    }
    return scores;
  }
  return {
    preset,
    scheme,
    score,
    tag: (sentences, options) => tagByScores({ scheme, score }, sentences, options),
    save: () => packModel(MODEL_KIND, content),
  };
}

/** Learns from the sentences in which every token has a language. The same input gives the same model. */
export async function trainTagger(
  sentences: readonly Sentence[],
  { preset = 'default', unlabelled = [], ...task }: TrainOptions = {},
): Promise<TrainedTagger> {
  if (preset !== 'default' && unlabelled.length > 0) {
    throw new GlosskitError({
      code: 'unused-input',
      message: `The ${preset} preset cannot learn from unlabelled text.`,
      remedy: 'Use the default preset, or leave the text out.',
    });
  }
  task.signal?.throwIfAborted();
  const scheme = learnScheme(sentences);
  const examples = goldLayers(sentences).flatMap(({ language, ...spans }, index) => {
    const forms = sentences[index].tokens.map(({ form }) => form);
    return language?.length ? { forms, language, ...spans } : [];
  });
  const data = await PRESETS[preset].train(examples, scheme, { unlabelled, ...task });
  return openTagger({ preset, scheme, data });
}

export function loadTagger(file: Uint8Array): TrainedTagger {
  const { content } = unpackModel(file, MODEL_KIND);
  try {
    return openTagger(content as Content);
  } catch {
    const message = 'The model file does not hold a usable tagger.';
    throw new GlosskitError({
      code: 'damaged-model',
      message,
      remedy: 'Copy it again, or train a new one.',
    });
  }
}
