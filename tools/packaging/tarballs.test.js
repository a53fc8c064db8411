import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { before, describe, test } from 'node:test';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { assertCommandWorks, evaluate, newProject, node, npm, PACKAGES, ROOT } from './support.js';

const store = newProject();
const packed = JSON.parse(
  npm(['pack', '--json', '--workspace', 'packages', '--pack-destination', store]),
);
const contentsOf = (name) => packed.find((tarball) => tarball.name === name);
const tarballOf = (name) => join(store, contentsOf(name).filename);

/** A package, and those of ours that it declares, directly or not. */
function withDependencies(name) {
  const { dependencies = {} } = PACKAGES.find((each) => each.name === name);
  const ours = Object.keys(dependencies).filter((each) => each.startsWith('@glosskit/'));
  return [...new Set([name, ...ours.flatMap(withDependencies)])];
}

/** Only what a package declares is within its reach, so an undeclared import fails. */
function installAlone(name) {
  const project = newProject();
  npm(['install', '--install-strategy=shallow', ...withDependencies(name).map(tarballOf)], project);
  return project;
}

/** The specifiers by which a package's modules are imported. */
function modulesOf({ name, exports }) {
  return Object.keys(exports)
    .filter((subpath) => JSON.stringify(exports[subpath]).includes('.js"'))
    .map((subpath) => posix.join(name, subpath));
}

for (const { name, folder, exports, engines } of PACKAGES) {
  const modules = modulesOf({ name, exports });

  describe(name, () => {
    test('holds its build, README and licence, and nothing else', () => {
      const entries = new Set(contentsOf(name).files.map(({ path }) => path.split('/')[0]));
      entries.delete('bin');
      assert.deepEqual([...entries].sort(), ['LICENSE', 'README.md', 'dist', 'package.json']);
      const read = (directory, file) => readFileSync(join(directory, file), 'utf8');
      assert.equal(read(folder, 'LICENSE'), read(ROOT, 'LICENSE'));
      assert.deepEqual(engines, JSON.parse(read(ROOT, 'package.json')).engines);
    });

    test('passes publint', async () => {
      const tarball = new Uint8Array(readFileSync(tarballOf(name))).buffer;
      const { messages, pkg } = await publint({ pack: { tarball }, level: 'warning' });
      assert.deepEqual(
        messages.map((message) => formatMessage(message, pkg)),
        [],
      );
    });

    if (modules.length === 0) return;

    test('passes are-the-types-wrong', () => {
      const options = ['--profile', 'esm-only', '--no-definitely-typed'];
      const report = npm(['exec', '--no', '--', 'attw', tarballOf(name), ...options]);
      assert.doesNotMatch(report, /does not contain types/);
    });

    test('installs alone, and every export imports', () => {
      const source = modules.map((specifier) => `import '${specifier}';`).join('\n');
      evaluate(source, installAlone(name));
    });
  });
}

test('the command installs from tarballs', () => {
  assertCommandWorks(installAlone('@glosskit/cli'));
});

describe('a strict consumer compiles against every library, with skipLibCheck off', () => {
  const libraries = PACKAGES.filter(({ bin }) => !bin);
  const project = newProject();
  before(() => npm(['install', ...libraries.map(({ name }) => tarballOf(name))], project));

  function compile(modules, environment) {
    const source = modules.map((specifier, i) => `export * as module${i} from '${specifier}';\n`);
    const compilerOptions = {
      strict: true,
      exactOptionalPropertyTypes: true,
      noUncheckedIndexedAccess: true,
      skipLibCheck: false,
      module: 'NodeNext',
      noEmit: true,
      typeRoots: [join(ROOT, 'node_modules/@types')],
      ...environment,
    };
    writeFileSync(join(project, 'consumer.ts'), source.join(''));
    writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
    node([join(ROOT, 'node_modules/typescript/bin/tsc')], project);
  }

  const modules = libraries.flatMap(modulesOf);
  test("with Node's types alone", () => compile(modules, { lib: ['ES2023'], types: ['node'] }));
  test("with the DOM's types alone", () => {
    const portable = modules.filter((specifier) => !specifier.endsWith('/node'));
    compile(portable, { lib: ['ES2023', 'DOM'], types: [] });
  });
});
