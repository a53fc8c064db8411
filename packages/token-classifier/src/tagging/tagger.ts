import type { TaskOptions } from '@glosskit/core';
import { perLayer, tagByScores } from '@glosskit/codeswitch';
import type { Layer, Sentence, Tagger } from '@glosskit/codeswitch';
import { Lattice, viterbi } from '@glosskit/crf';
import { findModel, parseManifest, softmax, topIndices } from '@glosskit/onnx';
import type { ModelSource, Placement } from '@glosskit/onnx';
import * as v from 'valibot';
import { openExported, scoreUnits, type OpenOptions } from '../graph.js';
import { openHubTagger } from '../hub/tagger.js';
import { assertKnowsLanguage } from './combine.js';
import { TagEncodingSchema, wordEncoder } from './encoding.js';

const ManifestSchema = v.object({
  encoding: TagEncodingSchema,
  transitions: v.array(v.nullable(v.array(v.array(v.number())))),
});

export interface TransformerTagger extends Tagger, Placement {
  /** The layers that it learnt. */
  readonly tasks: readonly Layer[];
  /** By sentence, task and word: each head's best labels, before `tag` makes the layers agree. */
  headLabels(sentences: readonly Sentence[], options?: TaskOptions): Promise<string[][][]>;
  dispose(): Promise<void>;
}

/** Lays a CRF head's scores out over the whole sentence, across its windows. */
function fillLattice(
  lattice: Lattice,
  scores: readonly Float32Array[],
  transitions: readonly number[][],
  follows: readonly boolean[][],
): Lattice {
  const width = transitions.length;
  const masked = (row: ArrayLike<number>, before: number): number[] =>
    Array.from(row, (score, label) => (follows[before][label] ? score : -Infinity));
  const edges = transitions.flatMap(masked);
  lattice.reset(scores.map(() => width));
  scores.forEach((row, position) => {
    // A sentence starts as if after "outside", which is label 0.
    lattice.nodeScores.set(position === 0 ? masked(row, 0) : row, position * width);
    if (position > 0) lattice.edgeScores.set(edges, lattice.edgeStarts[position]);
  });
  return lattice;
}

function marginals(lattice: Lattice): Float64Array[] {
  lattice.infer();
  const { nodeMarginals, nodeStarts, length } = lattice;
  return Array.from({ length }, (_, at) => nodeMarginals.slice(nodeStarts[at], nodeStarts[at + 1]));
}

/**
 * Opens a tagger that `finetune codeswitch` exported, or a token classifier in Hugging Face's ONNX
 * layout.
 *
 * @example
 * const tagger = await openTagger('mbert-jopara');
 * const [{ spans }] = await tagger.tag([tokenize('Oho Asunción gotyo')]);
 */
export async function openTagger(
  source: ModelSource,
  options: OpenOptions = {},
): Promise<TransformerTagger> {
  const model = await findModel(source, 'word-tagger');
  if (!('manifest' in model)) return openHubTagger(model, options);
  const { encoding, transitions } = parseManifest(ManifestSchema, model.manifest);
  const { scheme, heads } = encoding;
  const { graphs, scorer, tokenize } = await openExported(model, options);
  const lattice = new Lattice();

  const run = (sentences: readonly Sentence[], task: TaskOptions = {}) =>
    scoreUnits(scorer, sentences.map(wordEncoder(encoding, tokenize)), (scores) => scores, task);

  function crfOf(scores: Float32Array[], head: number): Lattice | undefined {
    const [{ follows }, learnt] = [heads[head], transitions[head]];
    return follows && learnt ? fillLattice(lattice, scores, learnt, follows) : undefined;
  }

  function probabilities(words: Float32Array[][], layer: Layer): ArrayLike<number>[] {
    const head = heads.findIndex(({ name }) => name === layer);
    // With no head, a span layer is all "outside", and no language gets a vote.
    if (head < 0)
      return words.map(() => scheme.labels[layer].map(() => Number(layer !== 'language')));
    const scores = words.map((word) => word[head]);
    const crf = crfOf(scores, head);
    return crf ? marginals(crf) : scores.map(softmax);
  }

  function bestLabels(words: Float32Array[][], head: number): string[] {
    const scores = words.map((word) => word[head]);
    const crf = crfOf(scores, head);
    const path = crf
      ? (viterbi(crf)?.candidates ?? [])
      : scores.map((row) => topIndices(row, 1)[0]);
    return path.map((label) => heads[head].labels[label]);
  }

  const tagger: TransformerTagger = {
    ...graphs.placement,
    tasks: heads.map(({ name }) => name),
    scheme,
    score: async (sentences, task) =>
      (await run(sentences, task)).map((words) => perLayer((layer) => probabilities(words, layer))),
    headLabels: async (sentences, task) =>
      (await run(sentences, task)).map((words) => heads.map((_, head) => bestLabels(words, head))),
    async tag(sentences, task) {
      assertKnowsLanguage([tagger]);
      return tagByScores(tagger, sentences, task);
    },
    dispose: () => graphs.dispose(),
  };
  return tagger;
}
