import { readdirSync } from 'node:fs';
import { readDocument, writeDocument } from '@glosskit/igt-format/formats';
import { dataPath, dataTest, readData } from '#test/data';

dataTest('every shared-task file reads and writes back unchanged', () => {
  const folder = 'data/sigmorphon2023/data';
  const names = readdirSync(dataPath(folder), { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => name.endsWith('covered'));
  expect(files.length).toBeGreaterThanOrEqual(68);
  for (const file of files) {
    const source = readData(`${folder}/${file}`);
    const document = readDocument(source);
    expect(document.format).toBe('sigmorphon');
    expect(writeDocument(document, document.sentences) === source).toBe(true);
  }
});
