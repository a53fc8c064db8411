import { Command } from 'commander';
import { SUITES } from './suites/index.js';

const program = new Command('benchmark').description('Prints the tables in docs/ as Markdown.');
for (const register of SUITES) register(program);
await program.parseAsync();
