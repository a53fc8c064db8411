// Each engine runs in a process of its own, which takes a Job as its argument and prints a Report.
// In a data file a line is a sequence, U+001F separates its items, and a tab their fields.

export const ITEM_SEPARATOR = '\x1f';

export function* linesOf(sequences: Iterable<string[][]>): Generator<string> {
  for (const rows of sequences) yield `${rows.map((row) => row.join('\t')).join(ITEM_SEPARATOR)}\n`;
}

export interface Job {
  train: string;
  /** Without it, nothing is tagged. */
  dev?: string;
  l1: number;
  l2: number;
  allTransitions: boolean;
  maxIterations: number;
  threads: number;
  /** Another checkout, whose CRF is to run in place of this one's. */
  checkout?: string;
}

/** Seconds. Reading the files and making the strings are left out. */
export interface Times {
  wall: number;
  cpu: number;
}

export interface Report {
  features: number;
  iterations: (Times & { objective: number })[];
  training: Times;
  peakMegabytes: number;
  /**
   * Seconds for the dev set: for the best labels, and for those with their probability. Each is the
   * sum of every sequence's median time, which other processes disturb little.
   */
  tagging?: { best: number; withProbability: number; labels: string[] };
}
