import type { Crf, Item, LabelChoice } from '@glosskit/crf';

/** Each position's probabilities, in the order of the CRF's labels. */
export function marginalsOf(
  crf: Crf,
  items: readonly Item[],
  allowed?: readonly LabelChoice[],
): Float64Array[] {
  const posterior = crf.infer(items, allowed);
  return items.map((_, position) => posterior.marginals(position));
}
