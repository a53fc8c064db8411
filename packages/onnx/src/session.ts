import { GlosskitError } from '@glosskit/core';
import type { InferenceSession } from 'onnxruntime-node';
import { firstLine, loadRuntime, type Runtime } from './runtime.js';

export const DEVICES = ['auto', 'cuda', 'webgpu', 'cpu'] as const;
export type DeviceChoice = (typeof DEVICES)[number];
export type Device = Exclude<DeviceChoice, 'auto'>;

export interface SessionOptions {
  /** `auto`, the default, tries CUDA and falls back to the CPU. */
  device?: DeviceChoice;
  /** CPU threads. The default is one for each core. */
  threads?: number;
}

export interface Tensor<Data = Float32Array> {
  data: Data;
  dims: readonly number[];
}

export type Inputs = Record<string, Tensor<Float32Array | Int32Array>>;

export interface Session {
  /** The device that the graph runs on. */
  readonly device: Device;
  /** Runs the graph. Its outputs must be float32. */
  run(inputs: Inputs): Promise<Record<string, Tensor>>;
  dispose(): Promise<void>;
}

const FAILURES: Record<Device, { code: string; message: string; remedy: string }> = {
  cuda: {
    code: 'device-unavailable',
    message: 'CUDA is not available',
    remedy:
      'Install an NVIDIA driver, CUDA and cuDNN 9, and let the install script of onnxruntime-node fetch its CUDA provider; or choose the device "cpu".',
  },
  webgpu: {
    code: 'device-unavailable',
    message: 'WebGPU is not available',
    remedy: 'Install a GPU driver with Vulkan, Direct3D 12 or Metal, or choose the device "cpu".',
  },
  cpu: {
    code: 'invalid-graph',
    message: 'ONNX Runtime could not open the graph',
    remedy: 'Update onnxruntime-node, or export the model again.',
  },
};

/** The runtime's own log would repeat on standard error what it also throws. */
const LOG_ONLY_FATAL = 4;

/** The CPU's fused kernel for this is several times slower than the two that it replaces. */
const CPU_TUNING = { optimization: { disable_specified_optimizers: 'SkipLayerNormFusion' } };

function wrap(runtime: Runtime, opened: InferenceSession, device: Device): Session {
  let session: InferenceSession | undefined = opened;
  return {
    device,
    async run(inputs) {
      if (!session) {
        throw new GlosskitError({
          code: 'disposed',
          message: 'This model has been disposed of.',
          remedy: 'Open it again.',
        });
      }
      const feeds = Object.entries(inputs).map(([name, { data, dims }]) => {
        const type = data instanceof Int32Array ? 'int32' : 'float32';
        return [name, new runtime.Tensor(type, data, dims)] as const;
      });
      const outputs = await session.run(Object.fromEntries(feeds));
      return Object.fromEntries(
        Object.entries(outputs).map(([name, { data, dims }]) => [
          name,
          { data: data as Float32Array, dims },
        ]),
      );
    },
    async dispose() {
      const releasing = session?.release();
      session = undefined;
      await releasing;
    },
  };
}

/** Opens an ONNX graph from a file. */
export async function openSession(path: string, options: SessionOptions = {}): Promise<Session> {
  const { device = 'auto', threads } = options;
  if (!DEVICES.includes(device)) {
    throw new GlosskitError({
      code: 'unknown-device',
      message: `There is no device "${device}".`,
      remedy: 'Choose another.',
      option: 'device',
      candidates: [...DEVICES],
    });
  }
  const runtime = await loadRuntime();
  const openOn = async (provider: Device): Promise<Session> => {
    try {
      const session = await runtime.InferenceSession.create(path, {
        executionProviders: [provider],
        logSeverityLevel: LOG_ONLY_FATAL,
        ...(provider === 'cpu' && { extra: CPU_TUNING }),
        ...(threads && { intraOpNumThreads: threads }),
      });
      return wrap(runtime, session, provider);
    } catch (error) {
      const failure = FAILURES[provider];
      throw new GlosskitError({ ...failure, message: `${failure.message} (${firstLine(error)}).` });
    }
  };
  // Given a list of providers, the runtime throws if the first is absent instead of falling back.
  return device === 'auto' ? openOn('cuda').catch(() => openOn('cpu')) : openOn(device);
}
