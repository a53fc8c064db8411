import { SPAN_LAYERS } from './model.js';
import type { Labels, Layer, Token } from './model.js';

/** What a model would call the label that a token may get. */
export type ModelLabel = (layer: Layer, position: number, label: string) => string;

const classOf = (label: string | undefined): string | undefined =>
  label !== undefined && /^[BI]-/.test(label) ? label.slice(2) : undefined;

/** Whether a person has classed part of a span, in a sentence that still has gaps. */
export function hasPartialSpans(tokens: readonly Token[]): boolean {
  return SPAN_LAYERS.some(
    (layer) =>
      tokens.some((token) => classOf(token[layer])) &&
      tokens.some((token) => token[layer] === undefined),
  );
}

/**
 * A class that a person gave to one token of a `guessed` span goes for all of it: there, the model's
 * class and the person's change places.
 */
export function followingGivenClasses(
  tokens: readonly Token[],
  guessed: readonly Labels[],
): ModelLabel {
  const swaps = new Map<Layer, ({ given?: string; own?: string } | undefined)[]>();
  for (const layer of SPAN_LAYERS) {
    let span: { given?: string; own?: string } = {};
    const spans = tokens.map(({ [layer]: label }, position) => {
      const guess = guessed[position][layer];
      const continues = guess.startsWith('I-') && (label?.startsWith('I-') ?? true);
      if (!continues) span = { own: classOf(guess) };
      span.given ??= classOf(label);
      return span;
    });
    swaps.set(layer, spans);
  }
  return (layer, position, label) => {
    const { given, own } = swaps.get(layer)?.[position] ?? {};
    const name = classOf(label);
    if (given === undefined || own === undefined || (name !== given && name !== own)) return label;
    return label.slice(0, 2) + (name === given ? own : given);
  };
}
