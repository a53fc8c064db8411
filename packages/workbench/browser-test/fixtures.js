import { readFileSync } from 'node:fs';

export const readFixture = (path) =>
  readFileSync(new URL(`../../../fixtures/${path}`, import.meta.url), 'utf8');
