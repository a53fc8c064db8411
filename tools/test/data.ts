import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const repository = resolve(import.meta.dirname, '../..');
const dataFolder = process.env.GLOSSKIT_DATA;

/** Like `test`, but skipped unless GLOSSKIT_DATA names the folder holding `data` and `formats`. */
export const dataTest = dataFolder ? test : test.skip;

export const dataPath = (path: string) => resolve(dataFolder ?? '', path);
export const readData = (path: string) => readFileSync(dataPath(path), 'utf8');
export const fixturePath = (path: string) => join(repository, 'fixtures', path);
export const readFixture = (path: string) => readFileSync(fixturePath(path), 'utf8');
