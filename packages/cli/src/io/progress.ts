import type { Progress, TaskOptions } from '@glosskit/core';

const BAR_CELLS = 30;
const CLEAR_LINE = '\r\x1b[K';

const isShown = (): boolean => process.stderr.isTTY && process.env.TERM !== 'dumb';

/** Shows what is being done, where that is one long step with no share to show. */
export async function withNotice<T>(notice: string, work: () => Promise<T>): Promise<T> {
  if (!isShown()) return work();
  process.stderr.write(notice.slice(0, (process.stderr.columns || Infinity) - 1));
  return work().finally(() => process.stderr.write(CLEAR_LINE));
}

/** Runs `work` with a progress bar on standard error, if that is a terminal. */
export async function withProgress<T>(work: (options: TaskOptions) => T | Promise<T>): Promise<T> {
  if (!isShown()) return work({});
  let shown = '';
  const onProgress = ({ stage, done, total }: Progress): void => {
    const share = total > 0 ? Math.min(1, done / total) : 0;
    const bar = '█'.repeat(Math.round(share * BAR_CELLS)).padEnd(BAR_CELLS, '░');
    const full = `${bar} ${String(Math.floor(share * 100)).padStart(3)}% ${stage}`;
    // A line that wraps cannot be cleared.
    const line = full.slice(0, (process.stderr.columns || Infinity) - 1);
    if (line !== shown) process.stderr.write(CLEAR_LINE + (shown = line));
  };
  try {
    return await work({ onProgress });
  } finally {
    process.stderr.write(CLEAR_LINE);
  }
}
