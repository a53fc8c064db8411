import { GlosskitError } from '@glosskit/core';

export type Runtime = typeof import('onnxruntime-node');

export function firstLine(error: unknown): string {
  const message = (error as Partial<Error> | undefined)?.message ?? String(error);
  return message.trim().split('\n', 1)[0];
}

export async function loadRuntime(): Promise<Runtime> {
  // The native library reads this as it loads; its Linux builds would otherwise upload telemetry.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  try {
    const runtime = await import('onnxruntime-node');
    // At its default level it prints a page of errors whenever `auto` finds no CUDA.
    if (runtime.env.logLevel === 'warning') runtime.env.logLevel = 'fatal';
    return runtime;
  } catch (error) {
    throw new GlosskitError({
      code: 'missing-runtime',
      message: `This model needs onnxruntime-node, which did not load (${firstLine(error)}).`,
      remedy:
        'Run "npm install onnxruntime-node" beside Glosskit. On Linux, set ONNXRUNTIME_NODE_INSTALL=skip to skip its CUDA download.',
    });
  }
}
