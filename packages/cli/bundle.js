// Node takes longer to find and link 300 small modules than to gloss a sentence, so the command is
// bundled. What is imported lazily is still run only when it is needed. src/start loads the bundle.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { licencesOf } from '../../tools/bundling/licences.js';

const here = import.meta.dirname;
const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(here, 'package.json')));

/** Runs a package that exports one function only when that function is first called. */
const onFirstCall = (name) => ({
  name,
  setup({ onResolve, onLoad }) {
    const filter = new RegExp(`^${name}$`);
    onResolve({ filter, namespace: 'file' }, ({ resolveDir }) => ({
      path: name,
      namespace: 'lazy',
      pluginData: resolveDir,
    }));
    onLoad({ filter, namespace: 'lazy' }, ({ pluginData }) => ({
      contents: `let own; export default (...args) => (own ??= require('${name}').default)(...args);`,
      resolveDir: pluginData,
    }));
  },
});

const common = {
  absWorkingDir: here,
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node20',
  // Node 20 has these. esbuild would turn each such literal into a slow call of `new RegExp`.
  supported: { 'regexp-unicode-property-escapes': true },
  external: Object.keys({ ...dependencies, ...peerDependencies }),
  // It makes an `Intl.Segmenter` as it loads, which takes a twentieth of a short run.
  plugins: [onFirstCall('string-width')],
  minifyWhitespace: true,
  legalComments: 'none',
  metafile: true,
};

const program = {
  entryPoints: { program: 'src/run.ts' },
  // A script has no imports and no `import.meta`, so it is given their like.
  format: 'iife',
  globalName: 'program',
  banner: { js: '(function (require, importMeta) { "use strict";' },
  footer: { js: 'return program; })' },
  define: { 'import.meta': 'importMeta' },
  supported: { ...common.supported, 'dynamic-import': false },
};

/** What Node itself starts: the command's loader, and each worker thread. */
const modules = {
  entryPoints: {
    run: 'src/start/index.ts',
    'fit-worker': '../crf/dist/node/fit-worker.js',
    'describe-worker': '../glosser/dist/node/describe-worker.js',
  },
  format: 'esm',
  // Bundled CommonJS modules require Node's own.
  banner: {
    js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);",
  },
};

rmSync(join(here, 'dist'), { recursive: true, force: true });
const built = await Promise.all([program, modules].map((own) => build({ ...common, ...own })));
const metafiles = built.map(({ metafile }) => metafile);
writeFileSync(join(here, 'dist/LICENCES.txt'), licencesOf(metafiles, here));
cpSync(join(here, 'gpu-samples'), join(here, 'dist/gpu-samples'), { recursive: true });
