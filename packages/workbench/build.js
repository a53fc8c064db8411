// Bundles the page, its worker and its styles into dist/index.html.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { licencesOf } from '../../tools/bundling/licences.js';

const here = import.meta.dirname;
const metafiles = [];

async function bundle(entry, define) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: here,
    entryPoints: [entry],
    outdir: 'dist',
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    legalComments: 'none',
    target: 'es2023',
    loader: { '.txt': 'text' },
    define,
  });
  metafiles.push(metafile);
  const textOf = (suffix) => outputFiles.find(({ path }) => path.endsWith(suffix))?.text;
  return { script: textOf('.js'), style: textOf('.css') };
}

const worker = await bundle('src/worker.ts');
const page = await bundle('src/main.tsx', { WORKER_SOURCE: JSON.stringify(worker.script) });
// Inside a script element, `<!--` changes how the closing tag is found.
const script = page.script.replaceAll('<!--', '\\x3c!--');

// The policy forbids every request, so the browser itself keeps a user's text on their machine.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`,
  "style-src 'unsafe-inline'",
  'worker-src blob:',
  'img-src data:',
  "form-action 'none'",
  "base-uri 'none'",
].join('; ');

const parts = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
  style: `<style>${page.style}</style>`,
  script: `<script>${script}</script>`,
  licences: `<!-- This page includes:\n\n${licencesOf(metafiles, here).replace(/--+/g, '-')}-->`,
};
const template = readFileSync(join(here, 'src/page.html'), 'utf8');
mkdirSync(join(here, 'dist'), { recursive: true });
writeFileSync(
  join(here, 'dist/index.html'),
  template.replace(/<!-- (\w+) -->/g, (_, name) => parts[name]),
);
