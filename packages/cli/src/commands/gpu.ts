import type { Command } from 'commander';
import type { GpuFlags } from '../neural/gpu.js';
import { deviceOption } from '../neural/index.js';
import { addExamples, parseWholeNumber } from '../options.js';

export function registerGpu(program: Command): void {
  const command = program
    .command('gpu')
    .description('check that transformers run on a GPU, or say what is missing')
    .argument('[model...]', 'model folders (default: built-in graphs of real sizes)')
    .addOption(deviceOption())
    .option('--threads <n>', 'threads for the CPU (default: one for each core)', parseWholeNumber)
    .option('--json', 'print the report as JSON')
    .action(async (folders: string[], flags: GpuFlags) =>
      (await import('../neural/gpu.js')).checkGpu(folders, flags),
    );
  addExamples(command, ['gpu', 'gpu mbert byt5 --json', 'gpu --device webgpu']);
}
