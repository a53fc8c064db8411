import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const executable = resolve(import.meta.dirname, '../../packages/cli/bin/glosskit.js');

/** Runs the built CLI in a folder of its own, which is removed when the test file ends. */
export function cliSandbox() {
  const folder = mkdtempSync(join(tmpdir(), 'glosskit-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  return {
    path,
    write(name: string, content: string | Uint8Array) {
      writeFileSync(path(name), content);
      return name;
    },
    run: (args: string[], input?: string) =>
      spawnSync(process.execPath, [executable, ...args], {
        cwd: folder,
        input,
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
      }),
  };
}
