import { createRequire } from 'node:module';
import { Command } from 'commander';
import { COMMANDS } from './commands/index.js';
import { describeFailure } from './io/failures.js';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

export async function run(argv: readonly string[]): Promise<void> {
  const program = new Command('glosskit')
    .description('Gloss low-resource languages and analyse code-switched text, offline.')
    .version(version);
  for (const register of COMMANDS) register(program);

  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.stderr.write(`${describeFailure(error)}\n`);
    process.exit(error.code === 'EPIPE' ? 0 : 1);
  });
  // With nobody reading the messages, the work should still be done.
  process.stderr.on('error', () => undefined);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    process.stderr.write(`${describeFailure(error)}\n`);
    process.exitCode = 1;
  }
}
