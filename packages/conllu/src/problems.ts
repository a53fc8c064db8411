export const LIMITS = { lineCharacters: 1_000_000, sentenceLines: 100_000 } as const;

export interface ConlluProblem {
  /** Stable, such as `wrong-column-count`. */
  code: string;
  message: string;
  remedy: string;
  line?: number;
}

/** A fault that leaves the structure of a file in doubt. */
export class ConlluError extends Error implements ConlluProblem {
  override readonly name = 'ConlluError';
  readonly code: string;
  readonly remedy: string;
  readonly line?: number;

  constructor({ code, message, remedy, line }: ConlluProblem) {
    super(message);
    this.code = code;
    this.remedy = remedy;
    this.line = line;
  }
}

/** Quotes users' text in a message, briefly. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}
