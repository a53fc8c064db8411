import type { Glosser, ScoredGloss, Sentence } from '@glosskit/igt-format';
import { mergeRankings, needsGlosses, segmenter, withGlosses } from '@glosskit/igt-format/glossing';
import { streamOf, type GlossStream } from '@glosskit/igt-format/glossing';
import { findModel, logSumExp, parseManifest, topIndices } from '@glosskit/onnx';
import type { ModelSource, Placement } from '@glosskit/onnx';
import * as v from 'valibot';
import { openExported, scoreUnits, type OpenOptions } from '../graph.js';
import { GlossEncodingSchema, MorphEncoder } from './encoding.js';

const ManifestSchema = v.object({ encoding: GlossEncodingSchema });

export interface TransformerGlosser extends Glosser, Placement {
  glossStream: GlossStream;
  dispose(): Promise<void>;
}

/** A label's index and probability. */
type Choice = [number, number];

function likeliest(scores: Float32Array, count: number): Choice[] {
  const total = logSumExp(scores);
  return topIndices(scores, count).map((label) => [label, Math.exp(scores[label] - total)]);
}

/**
 * Opens a glosser that `finetune gloss` exported.
 *
 * @example
 * const glosser = await openGlosser('xlmr-lezgi');
 * const [{ words }] = await glosser.gloss([parseTiers({ text: 'стха', segmentation: 'стха' })]);
 */
export async function openGlosser(
  source: ModelSource,
  options: OpenOptions = {},
): Promise<TransformerGlosser> {
  const model = await findModel(source, 'morph-classifier');
  const { encoding } = parseManifest(ManifestSchema, model.manifest);
  const [{ labels }] = encoding.heads;
  const { graphs, scorer, tokenize } = await openExported(model, options);
  const encoder = new MorphEncoder(encoding, tokenize);
  const segment = segmenter(encoding.segmentations);

  const rank = (form: string, choices: Choice[]): ScoredGloss[] =>
    mergeRankings(
      choices.map(([label, confidence]) => ({ gloss: labels[label] ?? form, confidence })),
    );

  const gloss: Glosser['gloss'] = async (sentences, glossOptions = {}) => {
    const segmented = sentences.map(segment);
    const windows = segmented.map((sentence) =>
      needsGlosses(sentence) ? encoder.windows(sentence) : [],
    );
    // One more than is wanted, since COPY may coincide with another label.
    const count = Math.max(4, glossOptions.alternatives ?? 0) + 1;
    const read = ([scores]: Float32Array[]): Choice[] => likeliest(scores, count);
    const choices = await scoreUnits(scorer, windows, read, glossOptions);
    return segmented.map((sentence, s): Sentence => {
      if (choices[s].length === 0) return sentence;
      let next = 0;
      const words = sentence.words.map((word) => {
        const rankings = word.morphs.map(({ form }) => rank(form, choices[s][next++]));
        return withGlosses(word, rankings, glossOptions);
      });
      return { ...sentence, words };
    });
  };

  return {
    ...graphs.placement,
    gloss,
    glossStream: streamOf(gloss),
    knowsMorph: (form) => encoder.knows(form),
    dispose: () => graphs.dispose(),
  };
}
