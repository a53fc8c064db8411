import type { Command } from 'commander';
import { registerAugment } from './augment.js';
import { registerDictionary } from './dictionary.js';
import { registerOdin } from './odin.js';

export const SUITES: ((program: Command) => void)[] = [
  registerAugment,
  registerOdin,
  registerDictionary,
];
