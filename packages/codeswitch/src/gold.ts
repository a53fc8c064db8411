import { OUTSIDE, SPAN_LAYERS, type Layer, type Sentence, type Token } from './model.js';
import { mayFollow } from './spans.js';

/** A sentence's labels by layer. A layer is absent if the sentence was not annotated for it. */
export type GoldLayers = Partial<Record<Layer, string[]>>;

/**
 * The languages whose tokens belong in a span of this layer, as `es` does for code class: in the
 * sentences where any of their tokens is in a span, over three in four are.
 */
function languagesWithSpans(sentences: readonly Sentence[], layer: Layer): Set<string | undefined> {
  const surplus = new Map<string | undefined, number>();
  const isInSpan = (token: Token): boolean => (token[layer] ?? OUTSIDE) !== OUTSIDE;
  for (const { tokens } of sentences) {
    const annotated = new Set(tokens.filter(isInSpan).map(({ language }) => language));
    for (const token of tokens.filter(({ language }) => annotated.has(language))) {
      surplus.set(token.language, (surplus.get(token.language) ?? 0) + (isInSpan(token) ? 1 : -3));
    }
  }
  return new Set([...surplus].filter(([, excess]) => excess > 0).map(([language]) => language));
}

function validBio(labels: readonly string[]): string[] {
  return labels.map((label, at) =>
    mayFollow(labels[at - 1], label) ? label : `B${label.slice(1)}`,
  );
}

/**
 * The labels to learn from or score against, as valid BIO. Where a corpus gives `es` tokens a code
 * class, a bare `es` is a missing label and its sentence lacks that layer; a bare `gn` is outside.
 */
export function goldLayers(sentences: readonly Sentence[]): GoldLayers[] {
  const gold = sentences.map(({ tokens }): GoldLayers => {
    const language = tokens.flatMap((token) => token.language ?? []);
    return language.length === tokens.length ? { language } : {};
  });
  for (const layer of SPAN_LAYERS) {
    const expected = languagesWithSpans(sentences, layer);
    sentences.forEach(({ tokens }, index) => {
      const isMissing = tokens.some((token) => !token[layer] && expected.has(token.language));
      if (!gold[index].language || isMissing) return;
      gold[index][layer] = validBio(tokens.map((token) => token[layer] ?? OUTSIDE));
    });
  }
  return gold;
}
