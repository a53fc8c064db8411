import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** A package may import only the packages listed before it. */
const IMPORT_ORDER = [
  'core',
  ...['conllu', 'igt-format'],
  ...['crf', 'onnx'],
  ...['augment', 'odin-import', 'romanize-lezgi', 'dict-postcorrect', 'metrics', 'corpus'],
  ...['glosser', 'codeswitch', 'token-classifier', 'byt5-seq2seq'],
  ...['workbench', 'cli'],
];
const NODE_PACKAGES = ['onnx', 'token-classifier', 'byt5-seq2seq', 'cli'];

function importRules(name, position) {
  const patterns = [
    {
      group: IMPORT_ORDER.slice(position).map((later) => `@glosskit/${later}`),
      message: 'Imports point from later layers to earlier ones: see docs/architecture.md.',
    },
  ];
  if (name !== 'onnx') {
    patterns.push({ group: ['onnxruntime-node'], message: 'Go through @glosskit/onnx.' });
  }
  if (!NODE_PACKAGES.includes(name)) {
    patterns.push({ group: ['node:*'], message: 'This package runs in browsers.' });
  }
  return {
    files: [`packages/${name}/src/**`],
    // A `node` folder is a subpath export that browsers never load.
    ignores: [`packages/${name}/src/node/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }], 'no-console': 'error' },
  };
}

export default tseslint.config(
  { ignores: ['**/dist/', '.nx/', '**/.venv/', 'docs/api/'] },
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
  IMPORT_ORDER.map(importRules),
);
