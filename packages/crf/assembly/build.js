// Compiles the kernel and writes it into dist as a module, so that loading it needs no file access.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import asc from 'assemblyscript/asc';

const flags = [
  ...['-O3', '--enable', 'simd', '--runtime', 'stub', '--noAssert', '--outFile', 'kernel.wasm'],
  // Warning 112 is about vectors passed to JavaScript, but fires for those passed between files.
  ...['--disableWarning', '112'],
  // Warning 201 is about 64-bit addresses, which are not used.
  ...['--disableWarning', '201'],
];
const folder = join(import.meta.dirname, '../dist/kernel');

const { error } = await asc.main(['index.ts', '--baseDir', import.meta.dirname, ...flags], {
  stderr: process.stderr,
  writeFile(_name, bytes) {
    const base64 = Buffer.from(bytes).toString('base64');
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'binary.js'), `export const KERNEL_BASE64 = '${base64}';\n`);
  },
});
if (error) throw error;
