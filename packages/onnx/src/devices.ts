import { GlosskitError } from '@glosskit/core';

export const DEVICES = ['auto', 'cuda', 'dml', 'coreml', 'webgpu', 'cpu'] as const;
export type DeviceChoice = (typeof DEVICES)[number];
export type Device = Exclude<DeviceChoice, 'auto'>;
export type Gpu = Exclude<Device, 'cpu'>;

export const DEVICE_NAMES: Record<Device, string> = {
  cuda: 'CUDA',
  dml: 'DirectML',
  coreml: 'Core ML',
  webgpu: 'WebGPU',
  cpu: 'The CPU',
};

export const PRECISIONS = ['fp32', 'fp16', 'int8', 'int4'] as const;
export type Precision = (typeof PRECISIONS)[number];

/**
 * What each device can run, best first. GPU providers lack the operators of quantized graphs, and
 * would hand them to the CPU. Core ML lowers the precision itself.
 */
export const PRECISIONS_FOR: Record<Device, readonly Precision[]> = {
  cuda: ['fp16', 'fp32'],
  dml: ['fp16', 'fp32'],
  coreml: ['fp32', 'fp16'],
  webgpu: ['fp32', 'fp16'],
  cpu: ['fp32', 'int8', 'int4', 'fp16'],
};

export interface SessionOptions {
  /** `auto`, the default, tries this platform's GPU provider and falls back to the CPU. */
  device?: DeviceChoice;
  /** CPU threads. The default is one for each core. */
  threads?: number;
}

/** Why a device cannot be used. */
export interface Obstacle {
  /** `not-installed` where the runtime lacks the provider, so that nothing was tried. */
  code: 'not-installed' | 'not-started' | 'wrong-precision' | 'graph-refused';
  reason: string;
  remedy: string;
}

/** A device that `auto` passed over. */
export interface Fallback extends Obstacle {
  device: Gpu;
}

/** Where a model runs, and why not elsewhere. */
export interface Placement {
  readonly device: Device;
  readonly precision: Precision;
  readonly fallbacks: readonly Fallback[];
}

export function assertChoice(option: string, value: string, candidates: readonly string[]): void {
  if (candidates.includes(value)) return;
  throw new GlosskitError({
    code: `unknown-${option}`,
    message: `There is no ${option} "${value}".`,
    remedy: 'Choose another.',
    option,
    candidates: [...candidates],
  });
}
