// Node takes longer to find and link 300 small modules than to gloss a sentence, so the command is
// bundled. What is imported lazily stays in files of its own.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { licencesOf } from '../../tools/bundling/licences.js';

const here = import.meta.dirname;
const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(here, 'package.json')));

rmSync(join(here, 'dist'), { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: here,
  entryPoints: { run: 'src/run.ts', 'fit-worker': '../crf/dist/node/fit-worker.js' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: Object.keys({ ...dependencies, ...peerDependencies }),
  minifyWhitespace: true,
  legalComments: 'none',
  metafile: true,
  // Bundled CommonJS modules require Node's own.
  banner: {
    js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);",
  },
});
writeFileSync(join(here, 'dist/LICENCES.txt'), licencesOf([metafile], here));
