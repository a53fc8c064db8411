import { bioSpans } from '@glosskit/metrics';
import { LAYERS, OUTSIDE, type Layer, type Sentence, type Span, type Token } from './model.js';

/** Whether the BIO label `next` may follow `previous`, which is undefined at the start. */
export function mayFollow(previous: string | undefined, next: string): boolean {
  return !next.startsWith('I-') || previous?.slice(1) === next.slice(1);
}

function bioLabel(token: Token, layer: Layer): string {
  const label = token[layer];
  if (label === undefined) return OUTSIDE;
  return layer === 'language' ? `I-${label}` : label;
}

/** The spans of every layer, in the order of the layers and then of the text. */
export function spansOf({ text, tokens }: Sentence): Span[] {
  return LAYERS.flatMap((layer) =>
    bioSpans(tokens.map((token) => bioLabel(token, layer))).map(({ label, from, to }) => {
      const { start } = tokens[from];
      const { end } = tokens[to - 1];
      const span: Span = { layer, label, text: text.slice(start, end), start, end, from, to };
      const confidences = tokens.slice(from, to).flatMap((each) => each.confidence?.[layer] ?? []);
      if (confidences.length > 0) span.confidence = Math.min(...confidences);
      return span;
    }),
  );
}
