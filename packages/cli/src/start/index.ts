// Node takes longer to compile the command than to gloss a sentence. So the command is one script,
// and V8's compiled form of it is kept beside it, as Python keeps its `__pycache__`.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type * as Program from '../run.js';
import { CachedScript } from './cached-script.js';

/** What bundle.js wraps the command in. */
type Wrapper = (require: NodeJS.Require, importMeta: ImportMeta) => typeof Program;

const pathOf = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** V8 compiles only the functions that run, so each command has a cache of its own. */
function cacheFor([command = '', ...rest]: readonly string[]): string | undefined {
  if (process.env.NODE_DISABLE_COMPILE_CACHE || process.env.NODE_V8_COVERAGE) return undefined;
  const isWork = /^[a-z]+$/.test(command) && !rest.includes('--help') && !rest.includes('-h');
  return pathOf(`cache/${isWork ? command : 'help'}-${process.version}`);
}

export async function run(argv: readonly string[]): Promise<void> {
  const script = new CachedScript(pathOf('program.js'), cacheFor(argv.slice(2)));
  await (script.run() as Wrapper)(createRequire(import.meta.url), import.meta).run(argv);
  if (!process.exitCode) script.save();
}
