import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** A package may import those of earlier rows, and those before it in its own row. */
const LAYERS = {
  base: ['core'],
  data: ['conllu', 'igt-format'],
  engines: ['crf', 'onnx'],
  tools: ['augment', 'odin-import', 'romanize-lezgi', 'dict-postcorrect', 'metrics', 'corpus'],
  models: ['glosser', 'codeswitch', 'token-classifier', 'byt5-seq2seq'],
  projects: ['project'],
  apps: ['workbench', 'cli'],
};
const IMPORT_ORDER = Object.values(LAYERS).flat();
const NODE_PACKAGES = ['cli'];

for (const name of readdirSync(`${import.meta.dirname}/packages`)) {
  if (!name.startsWith('.') && !IMPORT_ORDER.includes(name)) {
    throw new Error(`Give packages/${name} a place in LAYERS, in eslint.config.js.`);
  }
}

/** What a package's files may not import, each as a regular expression and a reason. */
function forbiddenImports(name, runsInBrowsers) {
  const packages = (names) => `^@glosskit.(${names.join('|')})($|[^\\w-])`;
  return [
    [
      packages(IMPORT_ORDER.slice(IMPORT_ORDER.indexOf(name))),
      'Imports point from later layers to earlier ones: see docs/architecture.md.',
    ],
    LAYERS.engines.includes(name) && [
      packages(LAYERS.data),
      'Engines know nothing of linguistics.',
    ],
    name !== 'onnx' && ['^onnxruntime-', 'Go through @glosskit/onnx.'],
    runsInBrowsers && ['^node:|\\x2fnode($|\\x2f)', 'This file runs in browsers.'],
  ].filter(Boolean);
}

/** A flag such as `--from`, but not a CSS variable, which a colon or a bracket follows. */
const FLAG = /(^|[\s"'`(])--[a-z][a-z-]*(?![a-z:)-]|, *#)/;
const NO_FLAGS = [`Literal[value=${FLAG}]`, `TemplateElement[value.raw=${FLAG}]`].map(
  (selector) => ({
    selector,
    message: 'Only the CLI names flags. Give the problem an `option`, and each app words it.',
  }),
);

function packageRules(name, files, runsInBrowsers) {
  const forbidden = forbiddenImports(name, runsInBrowsers);
  const lazyImports = forbidden.map(([regex, message]) => ({
    selector: `ImportExpression > Literal[value=/${regex}/]`,
    message,
  }));
  const patterns = forbidden.map(([regex, message]) => ({ regex, message }));
  const isLibrary = name !== 'cli' && name !== 'workbench';
  const processUses = ['exit', 'stdout', 'stderr'].map((property) => ({
    object: 'process',
    property,
    message: 'Libraries never print or exit.',
  }));
  return {
    files: [`packages/${name}/src/${files}`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-syntax': ['error', ...lazyImports, ...(isLibrary ? NO_FLAGS : [])],
      'no-restricted-properties': isLibrary ? ['error', ...processUses] : 'off',
      'no-console': 'error',
    },
  };
}

export default tseslint.config(
  { ignores: ['**/dist/', '.nx/', '**/.venv/', 'docs/api/', 'coverage/', 'fixtures/'] },
  js.configs.recommended,
  tseslint.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{packages,tools}/*/src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  IMPORT_ORDER.flatMap((name) => [
    packageRules(name, '**', !NODE_PACKAGES.includes(name)),
    // A `node` folder or file is a subpath export that browsers never load.
    packageRules(name, '{node/**,node.ts}', false),
  ]),
);
