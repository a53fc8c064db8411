import type { Sentence } from '../model.js';

function isEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((own, i) => isEqual(own, b[i]));
  const [first, second] = [a, b] as Record<string, unknown>[];
  for (const key in first) if (!isEqual(first[key], second[key])) return false;
  for (const key in second)
    if (!Object.hasOwn(first, key) && second[key] !== undefined) return false;
  return true;
}

/** Saves memory: in `sentences`, each word that equals the one at its place in `known` becomes that one. */
export function sharingWords(
  sentences: Iterable<Sentence>,
  known: readonly Sentence[],
): Sentence[] {
  return Array.from(sentences, (sentence, s) => {
    const [{ words }, others] = [sentence, known.at(s)?.words ?? []];
    for (let w = 0; w < words.length; w++) if (isEqual(words[w], others[w])) words[w] = others[w];
    return sentence;
  });
}
