import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** For each tensor, its dimensions under the name of its type. */
type Shapes = Record<string, number[]>[];

export interface ProfileEvent {
  name: string;
  args?: {
    provider?: string;
    op_name?: string;
    input_type_shape?: Shapes;
    output_type_shape?: Shapes;
  };
}

const LONGEST_SHAPE = 8;

/** The runtime keeps arithmetic on shapes, positions and masks on the CPU on purpose. */
function isBookkeeping(tensors: Shapes): boolean {
  const isSmall = (dims: number[]): boolean => dims.reduce((a, b) => a * b, 1) <= LONGEST_SHAPE;
  return tensors
    .flatMap((tensor) => Object.entries(tensor))
    .every(([type, dims]) => /^(int64|int32|bool)/.test(type) || isSmall(dims));
}

/** How many nodes of each operator ran on the CPU, leaving out arithmetic on shapes. */
export function nodesOnCpu(events: readonly ProfileEvent[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const args of new Map(events.map(({ name, args }) => [name, args ?? {}])).values()) {
    const {
      op_name: operator = '',
      input_type_shape: inputs = [],
      output_type_shape: outputs,
    } = args;
    if (args.provider !== 'CPUExecutionProvider') continue;
    if (outputs && isBookkeeping([...inputs, ...outputs])) continue;
    counts[operator] = (counts[operator] ?? 0) + 1;
  }
  return counts;
}

/** Runs `work`, which must profile one session to the given path and dispose of it. */
export async function profiled<T>(
  work: (path: string) => Promise<T>,
): Promise<[T, ProfileEvent[]]> {
  const folder = await mkdtemp(join(tmpdir(), 'glosskit-'));
  try {
    const result = await work(join(folder, 'profile'));
    const [name] = await readdir(folder);
    return [result, JSON.parse(await readFile(join(folder, name), 'utf8')) as ProfileEvent[]];
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
