import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { cliSandbox } from '#test/cli';
import { readFixture } from '#test/data';

const { run, write, path } = cliSandbox();
const filesIn = (folder: string) => readdirSync(path(folder), { recursive: true }).sort();
const gloss = (...args: string[]) => run(['gloss', ...args, '-m', 'model']);

beforeAll(() => {
  mkdirSync(path('texts/older'), { recursive: true });
  write('texts/story.eaf', readFixture('formats/story.eaf'));
  write('texts/older/story', readFixture('formats/story.toolbox.txt'));
  for (const name of ['story.wav', 'story.pfsx', 'story.eaf.1.bak', '.hidden', 'README.md'])
    write(`texts/${name}`, '\0');
  symlinkSync('..', path('texts/older/loop'));
  expect(run(['train', 'texts', '-o', 'model'])).toMatchObject({ status: 0 });
});

test('a folder is glossed into a folder, each text in its own format', () => {
  expect(gloss('texts', '-o', 'glossed').status).toBe(0);
  expect(filesIn('glossed')).toEqual(['older', 'older/story', 'story.eaf']);
  expect(readFileSync(path('glossed/older/story'), 'utf8')).toContain('\\guess');
});

test('another format changes the extensions', () => {
  expect(run(['convert', 'texts', '--to', 'jsonl', '-o', 'converted']).status).toBe(0);
  expect(filesIn('converted')).toEqual(['older', 'older/story.jsonl', 'story.jsonl']);
});

test('a bad file is reported and fails the run, but does not stop the rest', () => {
  const broken = write('broken.eaf', readFixture('formats/story.eaf').slice(0, 900));
  const { status, stderr } = gloss(broken, 'texts/story.eaf', '-o', 'some');
  expect([status, filesIn('some')]).toEqual([1, ['story.eaf']]);
  expect(stderr).toMatch(/^broken\.eaf:\d+: /m);
});

test('two texts of one name do not replace each other', () => {
  const { status, stderr } = gloss('texts/story.eaf', write('story.eaf', 'evler\n'), '-o', 'twice');
  expect([status, filesIn('twice')]).toEqual([1, ['story.eaf']]);
  expect(stderr).toContain('would both be');
});

test('no text of a folder is written over', () => {
  expect(gloss('texts', '-o', 'texts').stderr).toContain('would overwrite an input');
  for (const command of ['convert', 'augment'])
    expect(run([command, 'texts', '-o', 'texts/older/story']).status).toBe(1);
  expect(readFileSync(path('texts/older/story'), 'utf8')).toBe(
    readFixture('formats/story.toolbox.txt'),
  );
});
