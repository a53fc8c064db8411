import { createRequire } from 'node:module';
import { discardDrafts } from '@glosskit/core/node';
import { Command, CommanderError } from 'commander';
import { loadCommands } from './commands/index.js';
import { fail } from './io/failures.js';
import { print } from './io/output.js';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

export async function run(argv: readonly string[]): Promise<void> {
  let help = '';
  const program = new Command('glosskit')
    .description('Gloss low-resource languages and analyse code-switched text, offline.')
    .version(version)
    .configureOutput({ writeOut: (text) => void (help += text) })
    .exitOverride();
  for (const register of await loadCommands(argv[2])) register(program);

  // `print` hears of its own faults. With nobody reading the messages, the work should still be done.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  process.on('exit', discardDrafts);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) return fail(error);
    process.exitCode = error.exitCode;
    if (help) await print(help).catch(fail);
  }
}
