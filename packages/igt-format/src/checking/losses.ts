import type { Problem } from '@glosskit/core';
import type { Difference } from './differences.js';

/** Counts what a file could not hold. */
export class Losses {
  private readonly counts = new Map<string, { count: number; line?: number }>();

  add(what: string, line: number | undefined, count = 1): void {
    const loss = this.counts.get(what) ?? { count: 0, line };
    loss.count += count;
    this.counts.set(what, loss);
  }

  addAll(differences: readonly Difference[], line: number | undefined): void {
    for (const { what, how, isGuess } of differences) {
      if (how !== 'respelt') this.add(isGuess ? `guessed ${what}` : what, line);
      else if (!isGuess) this.add(`spaces, hyphens or bars within ${what}`, line);
    }
  }

  /** One for each kind of value, at the first line that lost one. */
  problems(format: string): Problem[] {
    return [...this.counts].map(([what, { count, line }]) => ({
      code: 'not-converted',
      message: `The ${format} file could not hold ${what}: ${count}.`,
      remedy: 'Keep the original, or write JSON Lines, which holds them.',
      line,
    }));
  }
}
