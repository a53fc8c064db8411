import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEVICES, type DeviceChoice } from '@glosskit/onnx';
import { Option, type Command } from 'commander';

export interface DeviceFlags {
  device: DeviceChoice;
  threads: number;
}

export interface PeerFlags extends DeviceFlags {
  python: string;
  repeats: number;
}

export function addDeviceOptions(command: Command): Command {
  return command
    .addOption(new Option('--device <name>', 'where to run').choices(DEVICES).default('cpu'))
    .option('--threads <n>', 'CPU threads', Number, 1);
}

export function pythonOption(): Option {
  const inCheckout = join(import.meta.dirname, '../../../finetune/.venv/bin/python');
  return new Option('--python <path>', "the interpreter of finetune's environment")
    .env('GLOSSKIT_PYTHON')
    .default(inCheckout, 'tools/finetune/.venv/bin/python');
}

export function askPython<T>(python: string, argument: string, request: unknown): T {
  const answer = execFileSync(python, ['-m', 'glosskit_finetune.peer', argument], {
    input: JSON.stringify(request),
    maxBuffer: 2 ** 30,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  return JSON.parse(answer.toString()) as T;
}

/** Runs the trained model in PyTorch, in fp32. `work` is the folder of its checkpoints. */
export function runPytorch<Output>(
  work: string,
  examples: readonly object[],
  { python, threads, repeats, device }: PeerFlags,
): { outputs: Output[]; seconds: number } {
  const request = { examples, threads, repeats, device: device === 'cuda' ? 'cuda' : 'cpu' };
  return askPython(python, work, request);
}

export function readDataset<Dataset>(work: string): Dataset {
  return JSON.parse(readFileSync(join(work, 'dataset.json'), 'utf8')) as Dataset;
}

/** The result of `work`, and the seconds of the fastest of `1 + repeats` passes. */
export async function timed<T>(work: () => Promise<T>, repeats: number): Promise<[T, number]> {
  let seconds = Infinity;
  for (let pass = 0; ; pass++) {
    const started = performance.now();
    const result = await work();
    seconds = Math.min(seconds, (performance.now() - started) / 1000);
    if (pass >= repeats) return [result, seconds];
  }
}
