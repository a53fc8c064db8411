import { GlosskitError } from '@glosskit/core';
import { filesOfReader } from './files.js';
import { firstLine, type Platform, type Runtime } from './platform.js';

interface WebRuntime extends Runtime {
  env: { wasm: { numThreads?: number } };
}

let loaded: WebRuntime | undefined;

async function loadRuntime(): Promise<Runtime> {
  try {
    return (loaded ??= (await import('onnxruntime-web')) as unknown as WebRuntime);
  } catch (error) {
    throw new GlosskitError({
      code: 'missing-runtime',
      message: `This model needs onnxruntime-web, which did not load (${firstLine(error)}).`,
      remedy: 'Run "npm install onnxruntime-web", and bundle the page again.',
    });
  }
}

/** A single-page app's server answers for a missing file with its page. */
async function request(address: string, method: string): Promise<Response | undefined> {
  const failure = (cause: string): GlosskitError =>
    new GlosskitError({
      code: 'unreachable-model',
      message: `${address} could not be fetched (${cause}).`,
      remedy: 'Check the address, and that its server lets this page read it.',
    });
  const response = await fetch(address, { method }).catch((error: unknown) => {
    throw failure(firstLine(error));
  });
  if (response.status >= 500) throw failure(`status ${response.status}`);
  const isPage = response.headers.get('content-type')?.startsWith('text/html');
  return response.ok && !isPage ? response : undefined;
}

export const platform: Platform = {
  gpus: [],
  loadRuntime,
  optionsFor(device, threads) {
    // The threads belong to the page, and the first session fixes their number.
    if (threads && loaded) loaded.env.wasm.numThreads = threads;
    return { executionProviders: [device === 'cpu' ? 'wasm' : device] };
  },
  async obstacleTo(device) {
    const { gpu } = (globalThis as { navigator?: { gpu?: { requestAdapter(): Promise<unknown> } } })
      .navigator ?? { gpu: undefined };
    if (device === 'webgpu' && (await gpu?.requestAdapter())) return undefined;
    const reason = 'this browser does not offer it';
    return { code: 'not-installed', reason, remedy: 'Choose the device "cpu".' };
  },
  filesAt(location) {
    const addressOf = (name: string): string => `${location.replace(/\/$/, '')}/${name}`;
    return filesOfReader(
      async (name) => (await request(addressOf(name), 'HEAD')) !== undefined,
      async (name) => (await request(addressOf(name), 'GET'))?.arrayBuffer(),
      addressOf,
    );
  },
};
