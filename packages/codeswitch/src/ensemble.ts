import { GlosskitError, type TaskOptions } from '@glosskit/core';
import type { LayerScores } from './decode.js';
import { LAYERS, perLayer, type Layer, type Sentence } from './model.js';
import { mergeSchemes } from './scheme.js';
import { tagByScores, type Tagger } from './tagger.js';

/** A model that learnt no spans in a layer has no say there, unless no model did. */
function sharesIn(layer: Layer, members: readonly Tagger[], weights: readonly number[]): number[] {
  const says = members.map(({ scheme }, index) =>
    layer === 'language' || scheme.labels[layer].length > 1 ? weights[index] : 0,
  );
  const shares = says.some((weight) => weight > 0) ? says : weights;
  const total = shares.reduce((sum, share) => sum + share, 0);
  return shares.map((share) => share / total);
}

/** A tagger that averages its members' probabilities, by default with equal weights. */
export function ensembleTaggers(
  members: readonly Tagger[],
  weights: readonly number[] = members.map(() => 1),
): Tagger {
  const isUsable = weights.every((weight) => weight > 0 && weight < Infinity);
  if (members.length === 0 || weights.length !== members.length || !isUsable) {
    throw new GlosskitError({
      code: 'invalid-ensemble',
      message: 'The models and weights of this ensemble do not match.',
      remedy: 'Give at least one model, and a positive weight for each.',
    });
  }
  const scheme = mergeSchemes(members.map((member) => member.scheme));

  async function score(sentences: readonly Sentence[], { onProgress, signal }: TaskOptions = {}) {
    const sums = sentences.map(({ tokens }) =>
      perLayer((layer) => tokens.map(() => scheme.labels[layer].map(() => 0))),
    );
    for (const [index, member] of members.entries()) {
      const scores: LayerScores[] = await member.score(sentences, {
        signal,
        onProgress: ({ stage, done, total }) =>
          onProgress?.({ stage, done: index * total + done, total: members.length * total }),
      });
      for (const layer of LAYERS) {
        const share = sharesIn(layer, members, weights)[index];
        const places = member.scheme.labels[layer].map((label) =>
          scheme.labels[layer].indexOf(label),
        );
        scores.forEach(({ [layer]: rows }, sentence) =>
          rows.forEach((row, token) =>
            places.forEach((place, i) => (sums[sentence][layer][token][place] += share * row[i])),
          ),
        );
      }
    }
    return sums;
  }

  return {
    scheme,
    score,
    tag: (sentences, options) => tagByScores({ scheme, score }, sentences, options),
    async dispose() {
      for (const member of members) await member.dispose?.();
    },
  };
}
