import { GlosskitError } from '@glosskit/core';
import type { Device } from '../devices.js';
import { firstLine, type Runtime } from '../platform.js';

export interface NodeRuntime extends Runtime {
  listSupportedBackends(): { name: string }[];
}

export async function loadRuntime(): Promise<NodeRuntime> {
  // The native library reads this as it loads; its Linux builds would otherwise upload telemetry.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  try {
    const runtime = await import('onnxruntime-node');
    // At its default level it prints a page of errors whenever `auto` finds no CUDA.
    if (runtime.env.logLevel === 'warning') runtime.env.logLevel = 'fatal';
    return runtime as unknown as NodeRuntime;
  } catch (error) {
    throw new GlosskitError({
      code: 'missing-runtime',
      message: `This model needs onnxruntime-node, which did not load (${firstLine(error)}).`,
      remedy:
        'Run "npm install onnxruntime-node" beside Glosskit. On Linux, set ONNXRUNTIME_NODE_INSTALL=skip to skip its CUDA download.',
    });
  }
}

const TUNING: Partial<Record<Device, object>> = {
  // The CPU's fused kernel for this is several times slower than the two that it replaces.
  cpu: { extra: { optimization: { disable_specified_optimizers: 'SkipLayerNormFusion' } } },
  // DirectML supports neither memory patterns nor parallel execution.
  dml: { enableMemPattern: false, executionMode: 'sequential' },
};

export function optionsFor(device: Device, threads?: number): object {
  return {
    executionProviders: [device],
    ...TUNING[device],
    ...(threads && { intraOpNumThreads: threads }),
  };
}
