import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { assertCommandWorks, newProject, npm, ROOT } from './support.js';

// npm clones the last commit and builds it, so this also shows that a fresh clone builds.
test('the command installs from a git URL', () => {
  const project = newProject();
  npm(['pack', `git+${pathToFileURL(ROOT)}`], project);
  const tarball = readdirSync(project).find((name) => name.endsWith('.tgz'));
  npm(['install', `./${tarball}`], project);
  assertCommandWorks(project);
});
