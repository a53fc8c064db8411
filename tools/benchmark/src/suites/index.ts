import type { Command } from 'commander';

export const SUITES: ((program: Command) => void)[] = [];
