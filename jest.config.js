export default {
  testMatch: ['<rootDir>/{packages,tools}/*/test/**/*.test.ts'],
  modulePathIgnorePatterns: ['/.nx/', '/.venv/'],
  testEnvironment: '<rootDir>/tools/test/environment.js',
  setupFiles: ['<rootDir>/tools/test/seed.js'],
  extensionsToTreatAsEsm: ['.ts', '.tsx'],
  transform: { '\\.tsx?$': ['@swc/jest', { jsc: { target: 'es2023' } }] },
  moduleNameMapper: {
    '^(\\.{1,2}/.*)\\.js$': ['$1.js', '$1'],
    '^#test/(.*)$': '<rootDir>/tools/test/$1.ts',
  },
  // A global lookup inside Jest's sandbox is slow enough to dominate numeric loops.
  sandboxInjectedGlobals: ['Math', 'Infinity', 'Map', 'Set', 'Array', 'Object', 'Number'],
  testTimeout: 120_000,
  maxWorkers: 2,
};
