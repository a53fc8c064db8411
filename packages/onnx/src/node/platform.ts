import type { Gpu } from '../devices.js';
import type { Platform } from '../platform.js';
import { filesOnDisk } from './disk.js';
import { obstacleTo } from './providers.js';
import { loadRuntime, optionsFor } from './runtime.js';

const GPUS: Partial<Record<string, Gpu[]>> = {
  linux: ['cuda'],
  win32: ['dml'],
  darwin: ['coreml'],
};

export const platform: Platform = {
  gpus: GPUS[process.platform] ?? [],
  loadRuntime,
  optionsFor,
  obstacleTo,
  filesAt: filesOnDisk,
};
