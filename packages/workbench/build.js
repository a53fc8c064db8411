// Bundles the page, its worker and its styles into dist/index.html.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const here = import.meta.dirname;
const inputs = new Set();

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
  for (const output of Object.values(metafile.outputs)) {
    for (const input of Object.keys(output.inputs)) inputs.add(input);
  }
  const textOf = (suffix) => outputFiles.find(({ path }) => path.endsWith(suffix))?.text;
  return { script: textOf('.js'), style: textOf('.css') };
}

function licences() {
  const folders = [...inputs].flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  return [...new Set(folders)].sort().map((folder) => {
    const read = (name) => readFileSync(join(here, folder, name), 'utf8');
    const { name, license } = JSON.parse(read('package.json'));
    const file = readdirSync(join(here, folder)).find((own) => /^licen[cs]e/i.test(own));
    return `${name} (${license})\n${file ? read(file) : ''}`.replace(/--+/g, '-');
  });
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
  licences: `<!-- This page includes:\n\n${licences().join('\n')}-->`,
};
const template = readFileSync(join(here, 'src/page.html'), 'utf8');
mkdirSync(join(here, 'dist'), { recursive: true });
writeFileSync(
  join(here, 'dist/index.html'),
  template.replace(/<!-- (\w+) -->/g, (_, name) => parts[name]),
);
