// Graphs of real sizes with their weights left out, as tools/gpu/hollow.py writes them.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { GraphSet } from '../placement.js';
import type { GraphSource } from '../platform.js';
import { randomFloats } from './trial-inputs.js';

/** About the size of a pretrained model's weights. */
const WEIGHT_EXPONENT = -5;

interface SampleIndex {
  models: Record<string, GraphSet[]>;
  /** For each graph and type, how many values its largest weight has. All weights share them. */
  weights: Record<string, Record<string, number>>;
}

export async function readSamples(
  folder: string,
): Promise<{ models: SampleIndex['models']; load(name: string): Promise<GraphSource> }> {
  const index = JSON.parse(await readFile(join(folder, 'index.json'), 'utf8')) as SampleIndex;
  return {
    models: index.models,
    load: async (name) => ({
      graph: gunzipSync(await readFile(join(folder, `${name}.gz`))),
      externalData: Object.entries(index.weights[name]).map(([type, length]) => ({
        path: type,
        data: new Uint8Array(randomFloats(type, length, WEIGHT_EXPONENT).buffer),
      })),
    }),
  };
}
