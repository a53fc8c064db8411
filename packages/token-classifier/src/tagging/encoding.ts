import { GlosskitError } from '@glosskit/core';
import { goldLayers, LAYERS, learnScheme, mayFollow, OUTSIDE } from '@glosskit/codeswitch';
import type { Layer, Scheme, Sentence } from '@glosskit/codeswitch';
import { matchKey } from '@glosskit/igt-format';
import type { SubwordTokenizer, Tokenize } from '@glosskit/onnx';
import * as v from 'valibot';
import { assertMaxTokens, DEFAULT_MAX_TOKENS, LAYOUT_ENTRIES, NO_LABEL } from '../dataset.js';
import { toExamples, type Dataset, type Example } from '../dataset.js';
import { toWindows, type Layout, type Window } from '../windows.js';

const Labels = v.array(v.string());

export const TagEncodingSchema = v.object({
  ...LAYOUT_ENTRIES,
  scheme: v.object({
    labels: v.object({ language: Labels, entity: Labels, codeClass: Labels }),
    states: v.array(v.object({ language: v.string(), entity: v.string(), codeClass: v.string() })),
  }),
  heads: v.array(
    v.object({
      name: v.picklist(LAYERS),
      labels: Labels,
      /** For a CRF head: whether label `j` may follow label `i`. */
      follows: v.optional(v.array(v.array(v.boolean()))),
    }),
  ),
});
export type TagEncoding = v.InferOutput<typeof TagEncodingSchema>;

/** mBERT has no curly quotes, and people type a glottal stop with any of these. */
const plainQuotes = (form: string): string => form.replace(/[’‘ʼʻꞌ´`]/g, "'").replace(/[“”]/g, '"');

/** Turns sentences into model input, for training and inference alike. */
export function wordEncoder(layout: Layout, tokenize: Tokenize): (sentence: Sentence) => Window[] {
  const known = new Map<string, number[]>();
  const piecesOf = (form: string): number[] => {
    // The space makes a byte-level vocabulary, such as RoBERTa's, see the start of a word.
    const pieces = known.get(form) ?? tokenize(` ${plainQuotes(matchKey(form))}`);
    known.set(form, pieces);
    return pieces.length > 0 ? pieces : [layout.special.unknown];
  };
  return ({ tokens }) =>
    toWindows(
      tokens.map(({ form }) => ({ ids: piecesOf(form), role: 0 })),
      layout,
    );
}

export interface TagCorpora {
  train: readonly Sentence[];
  dev: readonly Sentence[];
  /** For a masked-language-model stage. */
  unlabelled?: readonly Sentence[];
}

export interface TagEncodingOptions {
  /** The layers to learn together. The default is all that the corpus has. */
  tasks?: readonly Layer[];
  maxTokens?: number;
}

function chooseTasks({ labels }: Scheme, asked: readonly Layer[] | undefined): Layer[] {
  const present = LAYERS.filter((layer) => layer === 'language' || labels[layer].length > 1);
  const absent = asked?.find((layer) => !present.includes(layer));
  if (absent !== undefined || asked?.length === 0) {
    throw new GlosskitError({
      code: 'no-labels',
      message: `The corpus has no labels for the task "${absent ?? ''}".`,
      remedy: `Choose from ${present.join(', ')}.`,
    });
  }
  return present.filter((layer) => asked?.includes(layer) ?? true);
}

/** A model has no spans in the layers that it does not learn. */
function restricted({ labels, states }: Scheme, tasks: readonly Layer[]): Scheme {
  const dropped = LAYERS.filter((layer) => layer !== 'language' && !tasks.includes(layer));
  const outside = <T>(value: T) => Object.fromEntries(dropped.map((layer) => [layer, value]));
  const kept = states.map((state) => ({ ...state, ...outside(OUTSIDE) }));
  return {
    labels: { ...labels, ...outside([OUTSIDE]) },
    states: [...new Map(kept.map((state) => [JSON.stringify(state), state])).values()],
  };
}

/** Encodes corpora for fine-tuning a tagger (Pugh & Tyers 2023, sections 4.2 to 4.5). */
export function encodeTagging(
  corpora: TagCorpora,
  { special, tokenize }: SubwordTokenizer,
  { tasks: asked, maxTokens = DEFAULT_MAX_TOKENS }: TagEncodingOptions = {},
): Dataset<TagEncoding> {
  assertMaxTokens(maxTokens);
  const whole = learnScheme(corpora.train);
  const tasks = chooseTasks(whole, asked);
  const scheme = restricted(whole, tasks);
  const heads = tasks.map((name) => {
    const labels = scheme.labels[name];
    if (name === 'language') return { name, labels };
    return { name, labels, follows: labels.map((a) => labels.map((b) => mayFollow(a, b))) };
  });
  const windowsOf = wordEncoder({ special, maxTokens }, tokenize);

  const examples = (sentences: readonly Sentence[]): Example[] =>
    goldLayers(sentences).flatMap((gold, s) => {
      const rows = heads.map(({ name, labels }) =>
        sentences[s].tokens.map((_, position) => {
          const index = labels.indexOf(gold[name]?.[position] ?? '');
          return index < 0 ? NO_LABEL : index;
        }),
      );
      return toExamples(windowsOf(sentences[s]), rows);
    });
  return {
    version: 1,
    kind: 'word-tagger',
    encoding: { special, maxTokens, scheme, heads },
    pretrain: (corpora.unlabelled ?? []).flatMap(windowsOf).map(({ ids }) => ({ ids })),
    train: examples(corpora.train),
    dev: examples(corpora.dev),
  };
}
