import { Pacer, GlosskitError, type TaskOptions } from '@glosskit/core';
import type { Fitter } from '@glosskit/crf';
import { decodeLayers } from './decode.js';
import { keyOf } from './features/keys.js';
import { wordingOf } from './features/spelling.js';
import { goldLayers } from './gold.js';
import { approved, withoutGuesses } from './guesses.js';
import { packTagger, unpackTagger } from './model-file.js';
import type { Sentence, TaggedSentence } from './model.js';
import { baseline } from './presets/baseline.js';
import { defaultPreset } from './presets/default/index.js';
import { paperCrf } from './presets/paper-crf.js';
import type { Example, Preset, Scorer } from './presets/preset.js';
import { openSourced, trainSourced, type SourcedData } from './presets/sourced.js';
import { learnScheme, type Scheme } from './scheme.js';
import { tagStream, type SentenceSource, type Tagger } from './tagger.js';

export type PresetName = 'default' | 'paper-crf' | 'baseline';

const PRESETS: Record<PresetName, Preset<unknown>> = {
  default: defaultPreset,
  'paper-crf': paperCrf,
  baseline,
};

export interface TrainOptions extends TaskOptions {
  preset?: PresetName;
  /** The contents of unlabelled texts or word lists. Each should be mostly in one language. */
  unlabelled?: readonly string[];
  /**
   * The contents of a text or word list for each of two or more languages, by label. With these no
   * sentence needs labels, and those that have none show what the mixed text is like.
   */
  languages?: Readonly<Record<string, string>>;
  /** Takes the guesses in the sentences as checked. Without it, they are not learnt from. */
  approve?: boolean;
  /** Fits the largest CRF elsewhere, as `trainTaggerInThreads` does. */
  fitter?: Fitter;
}

export interface TrainedTagger extends Tagger {
  readonly preset: PresetName;
  /** Tags any number of sentences in bounded memory, and yields each as soon as it arrives. */
  stream(sentences: SentenceSource, options?: TaskOptions): AsyncGenerator<TaggedSentence>;
  /** The bytes of a model file, for {@link loadTagger}. */
  save(): Uint8Array;
}

interface Content {
  preset: PresetName;
  scheme: Scheme;
  data?: unknown;
  /** In place of `data`, for a model that had a text for each language. */
  sourced?: SourcedData;
  /** A fingerprint of each labelled sentence. */
  taught?: number[];
}

const formsOf = ({ tokens }: Sentence): string[] => tokens.map(({ form }) => form);

const fingerprintOf = (forms: readonly string[]): number => keyOf(wordingOf(forms));

const scorerOf = ({ preset, scheme, data, sourced }: Content): Scorer =>
  sourced ? openSourced(sourced, scheme) : PRESETS[preset].open(data, scheme);

/** Without a scorer, it makes one on first use: a model that is only saved needs none. */
function openTagger(content: Content, scorer?: Scorer): TrainedTagger {
  const { preset, scheme } = content;
  const scoreForms: Scorer = (forms, known) => (scorer ??= scorerOf(content))(forms, known);
  function tagOne(sentence: Sentence): TaggedSentence {
    const hasLanguages = sentence.tokens.some(({ language }) => language !== undefined);
    const known = hasLanguages ? sentence.tokens.map(({ language }) => language) : undefined;
    return decodeLayers(sentence, scoreForms(formsOf(sentence), known), scheme);
  }
  const paced =
    <Result>(work: (sentence: Sentence) => Result) =>
    async (sentences: readonly Sentence[], options?: TaskOptions): Promise<Result[]> => {
      const results: Result[] = [];
      await new Pacer(options).forEach('tagging', sentences, (each) => results.push(work(each)));
      return results;
    };
  const tag = paced(tagOne);
  const taught = new Set(content.taught);
  return {
    preset,
    scheme,
    score: paced((sentence) => scoreForms(formsOf(sentence))),
    tag,
    wasTaught: (sentence) => taught.has(fingerprintOf(formsOf(sentence))),
    stream: (sentences, options) => tagStream({ tag }, sentences, { ...options, batchSize: 1 }),
    save: () => packTagger(content),
  };
}

function examplesOf(sentences: readonly Sentence[]): Example[] {
  return goldLayers(sentences).flatMap(({ language, ...spans }, index) =>
    language?.length ? { forms: formsOf(sentences[index]), language, ...spans } : [],
  );
}

/** Learns from the sentences in which every token has a language. The same input gives the same model. */
export async function trainTagger(
  given: readonly Sentence[],
  { preset = 'default', unlabelled = [], languages, approve, ...task }: TrainOptions = {},
): Promise<TrainedTagger> {
  if (preset !== 'default' && (unlabelled.length > 0 || languages)) {
    throw new GlosskitError({
      code: 'unused-input',
      message: `The ${preset} preset cannot learn from unlabelled text.`,
      remedy: 'Use the default preset, or leave the text out.',
    });
  }
  task.signal?.throwIfAborted();
  const sentences = given.map(approve ? approved : withoutGuesses);
  const examples = examplesOf(sentences);
  const options = { unlabelled, ...task };
  const taught = examples.map(({ forms }) => fingerprintOf(forms));
  if (languages) {
    const labelled = examples.length > 0 ? { examples, scheme: learnScheme(sentences) } : undefined;
    const content = await trainSourced(languages, sentences.map(formsOf), labelled, options);
    return openTagger({ preset, taught, ...content });
  }
  if (examples.length === 0 && !approve && examplesOf(given).length > 0) {
    throw new GlosskitError({
      code: 'only-guesses',
      message: 'Every labelled sentence still has guesses.',
      remedy: 'Correct them, and then say that they are checked.',
      option: 'approve',
    });
  }
  const scheme = learnScheme(sentences);
  return openTagger({
    preset,
    scheme,
    taught,
    data: await PRESETS[preset].train(examples, scheme, options),
  });
}

export function loadTagger(file: Uint8Array): TrainedTagger {
  const content = unpackTagger(file);
  try {
    return openTagger(content as Content, scorerOf(content as Content));
  } catch {
    const message = 'The model file does not hold a usable tagger.';
    throw new GlosskitError({
      code: 'damaged-model',
      message,
      remedy: 'Copy it again, or train a new one.',
    });
  }
}
