/**
 * FNV-1a over a text's UTF-16 units, as a 32-bit integer. Give an earlier result as `hash` to carry on
 * from it. Saved models and guess marks depend on it.
 */
export function fnv1a(text: string, start = 0, end = text.length, hash = 0x811c9dc5 | 0): number {
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}
