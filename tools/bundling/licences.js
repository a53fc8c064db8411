import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The licence of each package that esbuild bundled, from its metafiles and its working folder. */
export function licencesOf(metafiles, workingFolder) {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = [...new Set(folders)].sort().map((relative) => {
    const folder = join(workingFolder, relative);
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    const { name, license } = JSON.parse(read('package.json'));
    const file = readdirSync(folder).find((own) => /^licen[cs]e/i.test(own));
    return `${name} (${license})\n${file ? read(file) : ''}`;
  });
  return notices.join('\n');
}
