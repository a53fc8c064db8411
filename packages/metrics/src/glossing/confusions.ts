import { isCorrect, positions, splitToken, type TokenPair } from './tokens.js';

export interface Confusion {
  gold: string;
  predicted: string;
  count: number;
  /** The morphs on which it happened, commonest first. */
  forms: string[];
}

/**
 * Counts wrong glosses, commonest first. Only words with as many glosses as the gold's are
 * compared, so that one extra morph does not make the rest of its sentence look confused.
 */
export function confusionsOf(words: readonly TokenPair[]): Confusion[] {
  const found = new Map<string, Omit<Confusion, 'forms'> & { forms: Map<string, number> }>();
  for (const sentence of words) {
    if (sentence.predicted.length !== sentence.gold.length) continue;
    sentence.gold.forEach((word, i) => {
      if (isCorrect(sentence.predicted[i], word)) return;
      const pair = { predicted: splitToken(sentence.predicted[i]), gold: splitToken(word) };
      if (pair.predicted.length !== pair.gold.length) return;
      for (const [predicted, gold] of positions(pair)) {
        if (!predicted || isCorrect(predicted, gold)) continue;
        const key = `${gold.gloss} ${predicted.gloss}`;
        const entry = found.get(key) ?? {
          gold: gold.gloss,
          predicted: predicted.gloss,
          count: 0,
          forms: new Map<string, number>(),
        };
        found.set(key, entry);
        entry.count++;
        if (gold.form) entry.forms.set(gold.form, (entry.forms.get(gold.form) ?? 0) + 1);
      }
    });
  }
  return [...found.values()]
    .sort((a, b) => b.count - a.count)
    .map(({ forms, ...confusion }) => ({
      ...confusion,
      forms: [...forms].sort((a, b) => b[1] - a[1]).map(([form]) => form),
    }));
}
