import type { Command } from 'commander';
import { registerConvert } from './convert.js';

/** In the order in which `--help` lists them. */
export const COMMANDS: ((program: Command) => void)[] = [registerConvert];
