import { readFileSync } from 'node:fs';
import { cliSandbox } from '#test/cli';

const { run, path } = cliSandbox();

test('prints the address of the page, and saves a copy of it', () => {
  const page = readFileSync(new URL(run(['workbench', '--no-open']).stdout.trim()), 'utf8');
  expect(page.slice(0, 1000)).toContain("default-src 'none'");
  expect(run(['workbench', '-o', 'copy.html']).status).toBe(0);
  expect(readFileSync(path('copy.html'), 'utf8') === page).toBe(true);
});
