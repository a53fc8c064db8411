import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const THIS_CHECKOUT = resolve(import.meta.dirname, '../../../..');

export interface Cost {
  seconds: number;
  megabytes: number;
}

export interface Measured extends Cost {
  /** User and system time together, which other work on the machine changes little. */
  cpuSeconds: number;
  output: string;
}

/** Runs `work` in a folder of its own, which is then removed. */
export async function inScratchFolder(
  work: (folder: string) => void | Promise<void>,
): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'glosskit-benchmark-'));
  try {
    await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Times a whole process, with its peak memory as GNU time reports it. */
export function measure(command: readonly string[], cwd: string, oneCore = false): Measured {
  const pinned = oneCore ? ['taskset', '--cpu-list', '0', ...command] : command;
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(
    'time',
    ['--format', '\n%M %U %S', ...pinned],
    {
      cwd,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    },
  );
  const seconds = (performance.now() - start) / 1000;
  if (error) throw new Error('This benchmark needs GNU time on the PATH.', { cause: error });
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stderr}`);
  const [kilobytes, user, system] = stderr.trim().split(/\s+/).slice(-3).map(Number);
  return { seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024, output: stdout };
}

const MOST_RUNS = 5;
const ENOUGH_SECONDS = 2;

/** The median of as many runs as fit in a few seconds. */
export function medianOf<Run extends { seconds: number }>(run: () => Run): Run {
  const runs: Run[] = [];
  const spent = (): number => runs.reduce((sum, { seconds }) => sum + seconds, 0);
  while (runs.length < MOST_RUNS && spent() < ENOUGH_SECONDS) runs.push(run());
  return runs.sort((a, b) => a.seconds - b.seconds)[runs.length >> 1];
}

export const glosskit = (checkout: string, ...args: string[]): string[] => [
  process.execPath,
  join(checkout, 'packages/cli/bin/glosskit.js'),
  ...args,
];

export function describe({ seconds, megabytes }: Cost): string {
  const [time, unit] = seconds < 1e-3 ? [seconds * 1e6, 'µs'] : [seconds, 's'];
  return `${time.toFixed(time < 10 ? 2 : 1)} ${unit}, ${Math.round(megabytes)} MB`;
}
