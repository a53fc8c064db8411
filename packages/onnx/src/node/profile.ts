import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface ProfileEvent {
  name: string;
  args?: { provider?: string; op_name?: string; output_type_shape?: Record<string, number[]>[] };
}

/** The runtime keeps arithmetic on shapes on the CPU on purpose. No shape has more numbers. */
const LONGEST_SHAPE = 8;

/** How many nodes of each operator ran on the CPU, leaving out arithmetic on shapes. */
export function nodesOnCpu(events: readonly ProfileEvent[]): Record<string, number> {
  const counts: Record<string, number> = {};
  const nodes = new Map(events.map(({ name, args }) => [name, args ?? {}]));
  for (const { provider, op_name: operator = '', output_type_shape: outputs } of nodes.values()) {
    if (provider !== 'CPUExecutionProvider') continue;
    const shapes = outputs?.flatMap((output) => Object.values(output));
    if (shapes?.every((dims) => dims.reduce((size, dim) => size * dim, 1) <= LONGEST_SHAPE)) continue;
    counts[operator] = (counts[operator] ?? 0) + 1;
  }
  return counts;
}

/** Runs `work`, which must profile one session to the given path and dispose of it. */
export async function profiled<T>(work: (path: string) => Promise<T>): Promise<[T, ProfileEvent[]]> {
  const folder = await mkdtemp(join(tmpdir(), 'glosskit-'));
  try {
    const result = await work(join(folder, 'profile'));
    const [name] = await readdir(folder);
    return [result, JSON.parse(await readFile(join(folder, name), 'utf8')) as ProfileEvent[]];
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
