// Packs Node, the built packages and the CUDA provider for a Linux x64 host that has no network.
// docs/devices.md says how to use it.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync } from 'node:fs';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';

const ROOT = resolve(import.meta.dirname, '../..');
const NAME = 'glosskit-gpu';
const NATIVE = 'bin/napi-v6/linux/x64';
const USAGE = `Usage: node tools/gpu/bundle.js [-o ${NAME}.tar.gz] [--with PYPI_PACKAGE]... [MODEL_FOLDER]...`;

const run = (command, args) =>
  execFileSync(command, args, {
    cwd: ROOT,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
const packageIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
const copy = (from, to, filter) => cpSync(from, to, { recursive: true, dereference: true, filter });

function stop(message) {
  console.error(message);
  process.exit(1);
}

/** Every workspace as it would be published, what those need to run, and ONNX Runtime for Linux. */
function copyPackages(bundle) {
  const needed = run('npm', ['ls', '--omit=dev', '--omit=peer', '--all', '--parseable']).split(
    '\n',
  );
  const runtime = ['onnxruntime-node', 'onnxruntime-common'].map((name) =>
    join(ROOT, 'node_modules', name),
  );
  const isForLinux = (path) => !/napi-v6\/(darwin|win32|linux\/arm64)/.test(path);
  for (const folder of new Set([...needed, ...runtime])) {
    const place = relative(ROOT, folder || ROOT).replace(
      /^(packages|tools)\//,
      'node_modules/@glosskit/',
    );
    if (!place.startsWith('node_modules') || place.endsWith('onnxruntime-web')) continue;
    const isOurs = lstatSync(folder).isSymbolicLink();
    const parts = isOurs
      ? ['package.json', 'dist', ...(packageIn(folder).bin ? ['bin'] : [])]
      : ['.'];
    for (const part of parts) copy(join(folder, part), join(bundle, place, part), isForLinux);
  }
}

/** Downloads a wheel, and returns the files in it. */
function unpackWheel(requirement, scratch) {
  const folder = mkdtempSync(join(scratch, 'wheel-'));
  const options = ['--quiet', '--no-deps', '--only-binary=:all:', '--dest', folder];
  run('python3', ['-m', 'pip', 'download', ...options, requirement]);
  run('python3', ['-m', 'zipfile', '--extract', join(folder, readdirSync(folder)[0]), folder]);
  return readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
}

/** The provider must come with its own main library, since npm's is built from another commit. */
function addProvider(bundle, scratch) {
  const runtime = join(bundle, 'node_modules/onnxruntime-node');
  const { version } = packageIn(runtime);
  const files = unpackWheel(`onnxruntime-gpu==${version}`, scratch);
  for (const [name, newName = name] of [
    ['libonnxruntime_providers_cuda.so'],
    ['libonnxruntime_providers_shared.so'],
    [`libonnxruntime.so.${version}`, 'libonnxruntime.so.1'],
    ['ThirdPartyNotices.txt'],
  ]) {
    const file = files.find((path) => basename(path) === name) ?? stop(`The wheel has no ${name}.`);
    renameSync(file, join(runtime, NATIVE, newName));
  }
}

function addLibraries(requirement, bundle, scratch) {
  for (const file of unpackWheel(requirement, scratch)) {
    if (/\.so(\.\d+)*$/.test(file)) renameSync(file, join(bundle, 'lib', basename(file)));
  }
}

const { values, positionals: models } = parseArgs({
  allowPositionals: true,
  options: {
    output: { type: 'string', short: 'o', default: `${NAME}.tar.gz` },
    with: { type: 'string', multiple: true, default: [] },
    help: { type: 'boolean', short: 'h' },
  },
});
const output = resolve(values.output);
if (values.help) {
  console.log(USAGE);
  process.exit();
}
if (process.platform !== 'linux' || process.arch !== 'x64') stop('Run this on Linux x64.');
if (!existsSync(join(ROOT, 'packages/cli/dist'))) stop('Run "npm ci" first.');
if (existsSync(output)) stop(`${output} exists. Remove it, or name another file with -o.`);
for (const model of models) if (!existsSync(model)) stop(`There is no folder ${model}.`);

const scratch = mkdtempSync(join(tmpdir(), `${NAME}-`));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const bundle = join(scratch, NAME);
mkdirSync(join(bundle, 'lib'), { recursive: true });
copy(process.execPath, join(bundle, 'node'));
copy(join(import.meta.dirname, 'glosskit'), join(bundle, 'glosskit'));
copyPackages(bundle);
addProvider(bundle, scratch);
for (const requirement of values.with) addLibraries(requirement, bundle, scratch);
for (const model of models) copy(model, join(bundle, 'models', basename(resolve(model))));
run(join(bundle, 'glosskit'), ['--version']);
run('tar', ['-czf', output, '-C', scratch, NAME]);
console.log(`${output}: ${Math.round(lstatSync(output).size / 1e6)} MB.`);
console.log(`On the host: tar -xzf ${basename(output)} && ${NAME}/glosskit gpu`);
