import type { Command } from 'commander';
import { registerAugment } from './augment.js';
import { registerConvert } from './convert.js';
import { registerEvaluate } from './evaluate.js';
import { registerInspect } from './inspect.js';
import { registerOdin } from './odin.js';
import { registerRomanize } from './romanize.js';

/** In the order in which `--help` lists them. */
export const COMMANDS: ((program: Command) => void)[] = [
  registerEvaluate,
  registerInspect,
  registerConvert,
  registerAugment,
  registerOdin,
  registerRomanize,
];
