import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { readBytes } from '../io/input.js';
import { print, writeOutput } from '../io/output.js';
import { addExamples } from '../options.js';

const OPENERS = new Map([
  ['darwin', 'open'],
  ['win32', 'explorer.exe'],
]);

function openInBrowser(path: string): void {
  const opener = process.env.BROWSER || (OPENERS.get(process.platform) ?? 'xdg-open');
  const child = spawn(opener, [path], { detached: true, stdio: 'ignore' });
  child.on('error', () =>
    process.stderr.write('No browser was found. Open that address in one.\n'),
  );
  child.unref();
}

export function registerWorkbench(program: Command): void {
  const command = program
    .command('workbench')
    .description('open the page for training a model and reviewing its glosses, offline')
    .option('--no-open', "only print the page's address")
    .option('-o, --output <file>', 'save a copy of the page instead, which works by itself')
    .action(async ({ open, output }: { open: boolean; output?: string }) => {
      const address = import.meta.resolve('@glosskit/workbench/index.html');
      const page = fileURLToPath(address);
      if (output !== undefined) return writeOutput(await readBytes(page), output, [page]);
      await print(`${address}\n`);
      if (open) openInBrowser(page);
    });
  addExamples(command, ['workbench', 'workbench -o workbench.html']);
}
