export const LIMITS = { lineCharacters: 1_000_000, sentenceLines: 100_000 } as const;

/** Quotes users' text in a message, briefly. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}
