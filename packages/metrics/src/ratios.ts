export interface PrecisionRecall {
  precision: number;
  recall: number;
  f1: number;
}

/** A share of nothing is 0. */
export function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

export function precisionRecall(correct: number, predicted: number, gold: number): PrecisionRecall {
  return {
    precision: ratio(correct, predicted),
    recall: ratio(correct, gold),
    f1: ratio(2 * correct, predicted + gold),
  };
}

/** How many items two lists share, each counted no more often than it occurs in either. */
export function overlap(first: readonly string[], second: readonly string[]): number {
  const left = new Map<string, number>();
  for (const item of first) left.set(item, (left.get(item) ?? 0) + 1);
  let shared = 0;
  for (const item of second) {
    const count = left.get(item);
    if (!count) continue;
    left.set(item, count - 1);
    shared++;
  }
  return shared;
}
