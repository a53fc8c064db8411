// Finds whether a GPU provider starts, and if not, why.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Gpu, Obstacle } from '../devices.js';
import { firstLine, LOG_ONLY_FATAL } from '../platform.js';
import { loadRuntime, optionsFor } from './runtime.js';

/** An ONNX model of one `Relu` node on one float, in opset 14. */
const SMALLEST_GRAPH =
  'CAg6MwoMCgF4EgF5IgRSZWx1EgFnWg8KAXgSCgoICAESBAoCCAFiDwoBeRIKCggIARIECgIIAUICEA4=';

const MOST_PROBE_MILLISECONDS = 60_000;
const CUDA_PROVIDER = 'libonnxruntime_providers_cuda.so';

const PLATFORMS: Record<Gpu, string> = {
  cuda: 'Linux on x64',
  dml: 'Windows',
  coreml: 'macOS',
  webgpu: 'Windows, macOS, and Linux on x64',
};

const REMEDIES: Record<Gpu, string> = {
  cuda: 'Install an NVIDIA driver for CUDA 13, on a GPU of compute capability 7.5 or later.',
  dml: 'Install a GPU driver with Direct3D 12.',
  coreml: 'Update macOS.',
  webgpu: 'Install a GPU driver with Vulkan, Direct3D 12 or Metal.',
};

const runtimeEntry = (): string => createRequire(import.meta.url).resolve('onnxruntime-node');
const runtimeFolder = (): string => dirname(dirname(runtimeEntry()));

/** Where the CUDA provider lies once it is installed. */
export const cudaProviderPath = (): string =>
  join(runtimeFolder(), 'bin/napi-v6/linux/x64', CUDA_PROVIDER);

const PROBE = `
  const [entry, graph, options] = process.argv.slice(1);
  const runtime = require(entry);
  runtime.env.logLevel = 'error';
  runtime.InferenceSession.create(Buffer.from(graph, 'base64'), JSON.parse(options)).catch(() => {});`;

/** Native code writes the log straight to standard error, so only another process can read it. */
export function logOfFailure(device: Gpu): Promise<string> {
  const args = ['-e', PROBE, runtimeEntry(), SMALLEST_GRAPH, JSON.stringify(optionsFor(device))];
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '' };
  return new Promise((resolve) => {
    execFile(process.execPath, args, { env, timeout: MOST_PROBE_MILLISECONDS }, (_, __, log) =>
      resolve(stripVTControlCharacters(log)),
    );
  });
}

/** The part of the runtime's log or exception that names the cause, without its source paths. */
export function causeIn(report: string): string | undefined {
  const patterns = [
    /Failed to load library .*? with error: (.*)/,
    /((?:CUDA|CUBLAS|CUDNN|CURAND) failure \d+: [^;\n]*)/,
    /(Failed to get a WebGPU adapter.*)/,
  ];
  const causes = patterns.map((pattern) => pattern.exec(report)?.[1].trim().replace(/\.$/, ''));
  return causes.find(Boolean);
}

/** What to do about a library that the CUDA provider could not load. */
export function remedyForLibrary(library: string): string {
  if (library.startsWith('libcuda.')) return REMEDIES.cuda;
  if (library.startsWith('libcudnn')) return 'Install cuDNN 9, and put it on LD_LIBRARY_PATH.';
  const version = /^lib(?:cublas|cudart|nvrtc)\w*\.so\.(\d+)/.exec(library)?.[1];
  const toolkit = version ? `CUDA ${version}` : 'CUDA';
  return `Install the libraries of ${toolkit}, and put them on LD_LIBRARY_PATH.`;
}

async function probe(device: Gpu): Promise<Obstacle | undefined> {
  const runtime = await loadRuntime();
  if (!runtime.listSupportedBackends().some(({ name }) => name === device)) {
    const reason = `onnxruntime-node has it only for ${PLATFORMS[device]}`;
    return { code: 'not-installed', reason, remedy: 'Choose another device.' };
  }
  if (device === 'cuda' && !existsSync(cudaProviderPath())) {
    return {
      code: 'not-installed',
      reason: `its provider, ${CUDA_PROVIDER}, is not installed`,
      remedy: `Run "node ${join(runtimeFolder(), 'script/install.js')}" to download it.`,
    };
  }
  try {
    const graph = Buffer.from(SMALLEST_GRAPH, 'base64');
    const options = { ...optionsFor(device), logSeverityLevel: LOG_ONLY_FATAL };
    await (await runtime.InferenceSession.create(graph, options)).release();
    return undefined;
  } catch (error) {
    const thrown = firstLine(error);
    const reason = causeIn(thrown) ?? causeIn(await logOfFailure(device)) ?? thrown;
    const library = /([^\s/]+\.so[.\d]*): cannot open/.exec(reason)?.[1];
    const remedy = library && device === 'cuda' ? remedyForLibrary(library) : REMEDIES[device];
    return { code: 'not-started', reason, remedy };
  }
}

const probes = new Map<Gpu, Promise<Obstacle | undefined>>();

/** Asks once for each device, since the answer does not change while the process lives. */
export function obstacleTo(device: Gpu): Promise<Obstacle | undefined> {
  const answer = probes.get(device) ?? probe(device);
  probes.set(device, answer);
  return answer;
}
