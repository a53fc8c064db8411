import { OUTSIDE, type Layer, type Sentence, type Span, type Token } from './model.js';

/** Whether the BIO label `next` may follow `previous`, which is undefined at the start. */
export function mayFollow(previous: string | undefined, next: string): boolean {
  return !next.startsWith('I-') || previous?.slice(1) === next.slice(1);
}

/** The spans of every layer, in the order of the layers and then of the text. */
export function spansOf({ text, tokens }: Sentence): Span[] {
  const spans: Span[] = [];
  function add(layer: Layer, labelOf: (token: Token) => string | undefined): void {
    for (let from = 0, to = 1; from < tokens.length; from = to++) {
      const first = labelOf(tokens[from]);
      if (first === undefined || (layer !== 'language' && first === OUTSIDE)) continue;
      const label = layer === 'language' ? first : first.slice(2);
      const inside = layer === 'language' ? first : `I-${label}`;
      while (to < tokens.length && labelOf(tokens[to]) === inside) to++;
      let least = Infinity;
      for (let at = from; at < to; at++)
        least = Math.min(least, tokens[at].confidence?.[layer] ?? least);
      const { start } = tokens[from];
      const { end } = tokens[to - 1];
      const span: Span = { layer, label, text: text.slice(start, end), start, end, from, to };
      if (least < Infinity) span.confidence = least;
      spans.push(span);
    }
  }
  add('language', (token) => token.language);
  add('entity', (token) => token.entity);
  add('codeClass', (token) => token.codeClass);
  return spans;
}
