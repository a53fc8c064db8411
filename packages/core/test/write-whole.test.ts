import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { writeTogether, writeWhole } from '@glosskit/core/node';
import { cliSandbox } from '#test/cli';

const { path, write } = cliSandbox();
const contents = (prefix: string) =>
  readdirSync(path('.'))
    .filter((name) => name.startsWith(prefix) || name.startsWith('.'))
    .map((name) => `${name} ${readFileSync(path(name), 'utf8')}`);

async function* failing() {
  yield 'half';
  throw new Error('The source broke.');
}

test('files that belong together change together or not at all', async () => {
  write('pair-a', 'old');
  const files = [
    { path: path('pair-a'), data: 'new' },
    { path: path('pair-b'), data: failing() },
  ];
  await expect(writeTogether(files)).rejects.toThrow('The source broke.');
  expect(contents('pair')).toEqual(['pair-a old']);
});

test('a private file and its backup stay private, and a link stays a link', async () => {
  chmodSync(path(write('secret', 'old')), 0o600);
  symlinkSync('secret', path('secret-link'));
  await writeWhole(path('secret-link'), 'new');
  expect(contents('secret')).toEqual(['secret new', 'secret-link new', 'secret-link.1.bak old']);
  expect(lstatSync(path('secret-link')).isSymbolicLink()).toBe(true);
  for (const name of ['secret', 'secret-link.1.bak'])
    expect(statSync(path(name)).mode & 0o777).toBe(0o600);
});
