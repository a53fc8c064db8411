import { basename } from 'node:path';
import { readManifest } from '@glosskit/onnx';
import { printTable } from '../table.js';

interface StageRecord {
  stage: string;
  examples: number;
  steps: number;
  bestStep: number;
  cpuSeconds: number;
}

/** What each model's manifest says of its training. */
export async function printTraining(models: readonly string[]): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const model of models) {
    const { training, precision } = await readManifest(model);
    if (precision === 'int8') continue;
    for (const each of (training as { stages: StageRecord[] }).stages) {
      const minutes = (each.cpuSeconds / 60).toFixed(1);
      const kept = each.bestStep || each.steps;
      rows.push([basename(model), each.stage, each.examples, each.steps, kept, minutes]);
    }
  }
  printTable('Training', ['Model', 'Stage', 'Examples', 'Steps', 'Step kept', 'CPU minutes'], rows);
}
