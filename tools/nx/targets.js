// Gives every package cached `test` and `lint` targets, so that a new package needs no setup.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const inWorkspace = (path) => `{workspaceRoot}/${path}`;

const SETTINGS = {
  test: ['jest.config.js', 'tools/test/**/*', 'fixtures/**/*'].map(inWorkspace),
  lint: ['eslint.config.js', '.prettierrc.json', '.prettierignore'].map(inWorkspace),
};

/** The other packages that a package's tests import, which need not be among its dependencies. */
function importedByTests(folder) {
  const files = readdirSync(join(folder, 'test'), { recursive: true });
  const names = files
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => {
      const source = readFileSync(join(folder, 'test', file), 'utf8');
      return source.match(/(?<='@glosskit\/)[\w-]+/g) ?? [];
    });
  return [...new Set(names)].filter((name) => name !== basename(folder));
}

function withDependencies(names, workspaceRoot) {
  const all = new Set(names);
  for (const name of all) {
    const manifest = readFileSync(join(workspaceRoot, 'packages', name, 'package.json'), 'utf8');
    for (const other of manifest.match(/(?<="@glosskit\/)[\w-]+/g)) all.add(other);
  }
  return [...all];
}

function testTarget(root, workspaceRoot) {
  const imported = importedByTests(join(workspaceRoot, root));
  const projects = imported.map((name) => `@glosskit/${name}`);
  const sources = withDependencies(imported, workspaceRoot).map(
    (name) => `packages/${name}/src/**/*`,
  );
  return {
    command: `npm run --silent jest -- ${root}/test/`,
    dependsOn: ['build', ...(projects.length > 0 ? [{ projects, target: 'build' }] : [])],
    inputs: [
      '{projectRoot}/**/*',
      '^source',
      ...sources.map(inWorkspace),
      ...SETTINGS.test,
      { env: 'GLOSSKIT_DATA' },
    ],
    cache: true,
  };
}

function lintTarget(root) {
  return {
    command: `eslint ${root} && prettier --check ${root}`,
    // The rules that use types read those of the built dependencies.
    dependsOn: ['^build'],
    inputs: ['{projectRoot}/**/*', 'source', '^source', ...SETTINGS.lint],
    cache: true,
  };
}

export const createNodes = [
  '{packages,tools}/*/package.json',
  (manifests, _, { workspaceRoot }) =>
    manifests.map((manifest) => {
      const root = dirname(manifest);
      const targets = { lint: lintTarget(root) };
      if (existsSync(join(workspaceRoot, root, 'test')))
        targets.test = testTarget(root, workspaceRoot);
      return [manifest, { projects: { [root]: { targets } } }];
    }),
];
