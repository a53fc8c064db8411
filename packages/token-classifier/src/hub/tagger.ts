import type { TaskOptions } from '@glosskit/core';
import { OUTSIDE, tagByScores } from '@glosskit/codeswitch';
import type { Layer, LayerScores, Scheme, Sentence } from '@glosskit/codeswitch';
import { softmax, topIndices, type HubModel, type ModelOptions } from '@glosskit/onnx';
import { scoreUnits } from '../graph.js';
import { wordEncoder } from '../tagging/encoding.js';
import type { TransformerTagger } from '../tagging/tagger.js';
import { openHubClassifier } from './model.js';
import { schemeOfNames, scoresOfNames, tagNames } from './names.js';

/** BIO, IOBES and BILOU. */
const SPAN_LABEL = /^([BIESLU])[-_](.+)$/;
/** A model that has only `I-PER` starts a span with it where no span can go on. */
const START_WITHOUT_B = 0.999;

/** How a model's labels become one layer of ours. */
interface Reading {
  layer: Layer;
  labels: string[];
  probabilities(own: Float32Array): ArrayLike<number>;
}

/** Labels such as `B-PER` are named entities. Any others are taken for languages. */
export function readingOf(own: readonly string[]): Reading {
  const parts = own.map((label) => SPAN_LABEL.exec(label));
  if (!parts.some(Boolean)) return { layer: 'language', labels: [...own], probabilities: (p) => p };
  const classes = [...new Set(parts.flatMap((part) => part?.[2] ?? []))];
  const labels = [OUTSIDE, ...classes.flatMap((name) => [`B-${name}`, `I-${name}`])];
  const places = parts.map((part) =>
    part ? labels.indexOf(`${'BSU'.includes(part[1]) ? 'B' : 'I'}-${part[2]}`) : 0,
  );
  const unusedStarts = classes.map((_, i) => 1 + 2 * i).filter((start) => !places.includes(start));
  return {
    layer: 'entity',
    labels,
    probabilities(p) {
      const merged = new Float32Array(labels.length);
      places.forEach((place, i) => (merged[place] += p[i]));
      for (const start of unusedStarts) merged[start] = START_WITHOUT_B * merged[start + 1];
      return merged;
    },
  };
}

function schemeOfLanguages(languages: readonly string[]): Scheme {
  return {
    labels: { language: [...languages], entity: [OUTSIDE], codeClass: [OUTSIDE] },
    states: languages.map((language) => ({ language, entity: OUTSIDE, codeClass: OUTSIDE })),
  };
}

function scoresOfLanguages(language: ArrayLike<number>[]): LayerScores {
  const certain = language.map(() => [1]);
  return { language, entity: certain, codeClass: certain };
}

const LANGUAGE_MODEL = {
  schemeOf: schemeOfLanguages,
  scoresOf: scoresOfLanguages,
  tag: tagByScores,
};
const ENTITY_MODEL = { schemeOf: schemeOfNames, scoresOf: scoresOfNames, tag: tagNames };

/** A `Tagger` for a model in Hugging Face's layout. */
export async function openHubTagger(
  model: HubModel,
  options: ModelOptions,
): Promise<TransformerTagger> {
  const {
    graphs,
    scorer,
    tokenizer,
    layout,
    labels: own,
  } = await openHubClassifier(model, options);
  const reading = readingOf(own);
  const { layer, labels } = reading;
  const { schemeOf, scoresOf, tag } = layer === 'entity' ? ENTITY_MODEL : LANGUAGE_MODEL;
  const scheme = schemeOf(labels);

  const run = <T>(
    sentences: readonly Sentence[],
    read: (p: Float32Array) => T,
    task: TaskOptions,
  ) =>
    scoreUnits(
      scorer,
      sentences.map(wordEncoder(layout, tokenizer.tokenize)),
      ([scores]) => read(scores),
      task,
    );

  const score: TransformerTagger['score'] = async (sentences, task = {}) =>
    (await run(sentences, (scores) => reading.probabilities(softmax(scores)), task)).map(scoresOf);

  return {
    ...graphs.placement,
    tasks: [layer],
    scheme,
    score,
    headLabels: async (sentences, task = {}) =>
      (await run(sentences, (scores) => own[topIndices(scores, 1)[0]], task)).map((row) => [row]),
    tag: (sentences, task) => tag({ scheme, score }, sentences, task),
    dispose: () => graphs.dispose(),
  };
}
