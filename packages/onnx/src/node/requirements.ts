import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import type { Gpu, Obstacle } from '../devices.js';
import { firstLine } from '../platform.js';
import { platform } from './platform.js';
import { cudaProviderPath, obstacleTo, remedyForLibrary } from './providers.js';

const DRIVER = 'libcuda.so.1';
/** What the provider of ONNX Runtime 1.31 links, for when it is not there to ask. */
const CUDA_LIBRARIES = [
  DRIVER,
  'libcublasLt.so.13',
  'libcublas.so.13',
  'libcurand.so.10',
  'libcudart.so.13',
];

/** The GPU provider that `auto` tries on this platform. */
export const nativeGpu = (): Gpu => platform.gpus[0] ?? 'webgpu';

/** Node refuses any library that is not an addon, but only after the system has found it. */
function isAbsent(library: string): boolean {
  try {
    process.dlopen({ exports: {} }, library);
    return false;
  } catch (error) {
    return firstLine(error).includes(`${library}: cannot open`);
  }
}

function unresolvedIn(provider: string): Promise<string[]> {
  return new Promise((resolve) => {
    execFile('ldd', [provider], (_, list) =>
      resolve(Array.from(list.matchAll(/(\S+) => not found/g), ([, name]) => name)),
    );
  });
}

/** Everything that a GPU provider lacks, where opening a model stops at the first thing. */
export async function obstaclesTo(device: Gpu): Promise<Obstacle[]> {
  const first = await obstacleTo(device);
  if (!first) return [];
  if (device !== 'cuda' || process.platform !== 'linux' || process.arch !== 'x64') return [first];
  const provider = cudaProviderPath();
  const absent = existsSync(provider)
    ? await unresolvedIn(provider)
    : CUDA_LIBRARIES.filter(isAbsent);
  const lacking = (what: string, names: string[]): Obstacle[] =>
    names.slice(0, 1).map((name) => ({
      code: 'not-started',
      reason: `${what} cannot be found (${names.join(', ')})`,
      remedy: remedyForLibrary(name),
    }));
  return [
    ...(absent.some((name) => first.reason.includes(name)) ? [] : [first]),
    ...lacking(
      "CUDA's libraries",
      absent.filter((name) => name !== DRIVER),
    ),
    ...lacking(
      'the NVIDIA driver',
      absent.filter((name) => name === DRIVER),
    ),
  ];
}
