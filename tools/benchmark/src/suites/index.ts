import type { Command } from 'commander';
import { registerAugment } from './augment.js';
import { registerCodeswitch } from './codeswitch.js';
import { registerCrf } from './crf.js';
import { registerDictionary } from './dictionary.js';
import { registerNeural } from './neural.js';
import { registerOdin } from './odin.js';

export const SUITES: ((program: Command) => void)[] = [
  registerCodeswitch,
  registerAugment,
  registerOdin,
  registerCrf,
  registerDictionary,
  registerNeural,
];
