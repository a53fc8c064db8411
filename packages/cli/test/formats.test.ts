import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { cliSandbox } from '#test/cli';
import { fixturePath, readFixture } from '#test/data';

const cli = cliSandbox();
const read = (name: string) => readFileSync(cli.path(name), 'utf8');
const inspect = (...args: string[]) => JSON.parse(cli.run(['inspect', '--json', ...args]).stdout);
const story = fixturePath('formats/story.flextext');

beforeAll(() => {
  cpSync(fixturePath('formats/cldf'), cli.path('data'), { recursive: true });
  expect(cli.run(['train', story, '-o', 'model']).status).toBe(0);
});

test("FLEx's entries and word glosses pass through training, and new morphs go to LIFT", () => {
  const args = ['gloss', story, '-m', 'model', '--min-confidence', '0', '--importable', '0'];
  expect(cli.run([...args, '-o', 'out.flextext', '--lift', 'new.lift']).status).toBe(0);
  const glossed = read('out.flextext');
  const second = glossed.slice(glossed.indexOf('"segnum" lang="en">2'), glossed.indexOf('Kediler'));
  for (const item of [
    '"cf" lang="tr">-lAr<',
    '"hn" lang="en">1<',
    '"msa" lang="en">n<',
    '>houses<',
  ]) {
    expect(second).toContain(item);
  }
  expect(glossed).not.toContain('analysisStatus');
  expect(read('new.lift')).toContain('<entry ');
  expect(read('new.lift')).not.toContain('<text>ev</text>');
});

test('options reach the reader', () => {
  expect(inspect(fixturePath('formats/story.eaf'), '--gloss-tier', 'gn').choices.glossTier).toBe(
    'gn@A',
  );
  const { choices } = inspect(cli.write('odd.csv', 'Satz,Teile\nevler,ev-ler\n'));
  expect(choices).toMatchObject({ textTier: 'Satz', morphTier: 'Teile' });
  const { stderr } = cli.run(['inspect', 'odd.csv', '--text-tier', 'Text']);
  expect(stderr).toContain('Use --text-tier: Satz, Teile.');
});

describe('encodings', () => {
  const legacy = Buffer.from('\\ref 1\r\n\\t evler\r\n\\f \x93H\xe4user\x94 \x81\r\n', 'latin1');

  test('an updated file keeps its own, and a new one is UTF-8', () => {
    const args = [cli.write('legacy.db', legacy), '--encoding', 'windows-1252'];
    cli.run(['gloss', ...args, '-m', 'model', '-o', 'glossed.db']);
    const bytes = readFileSync(cli.path('glossed.db'));
    expect(bytes.toString('latin1')).toContain('\\g house');
    expect(bytes.subarray(-16)).toEqual(legacy.subarray(-16));
    expect(cli.run(['convert', ...args, '--to', 'text']).stdout).toContain('“Häuser”');
  });

  test('UTF-16 is written back as UTF-16', () => {
    const bytes = Buffer.from(`\uFEFF${readFixture('formats/story.toolbox.txt')}`, 'utf16le');
    cli.run(['convert', cli.write('wide.txt', bytes), '--encoding', 'utf-16le', '-o', 'copy.txt']);
    expect(readFileSync(cli.path('copy.txt'))).toEqual(bytes);
  });

  test('a gloss that the encoding cannot hold is refused', () => {
    cli.run(['train', cli.write('ru.txt', '\\t evler\n\\m ev-ler\n\\g дом-PL\n'), '-o', 'ru']);
    const args = [
      'gloss',
      cli.write('legacy.db', legacy),
      '--encoding',
      'windows-1252',
      '-m',
      'ru',
    ];
    const { stderr } = cli.run([...args, '--min-confidence', '0', '-o', 'ru.db']);
    expect(stderr).toContain('The result has "д"');
    expect(existsSync(cli.path('ru.db'))).toBe(false);
  });
});

describe('CLDF datasets', () => {
  test.each(['data', 'data/cldf-metadata.json', 'data/lines.csv'])(
    '%s names the dataset',
    (path) => {
      expect(inspect(path)).toMatchObject({ format: 'cldf', sentences: 3, glossedMorphs: 7 });
    },
  );

  test('a .json output gets the whole dataset, and the input is never overwritten', () => {
    mkdirSync(cli.path('copy'));
    expect(cli.run(['convert', 'data', '-o', 'copy/cldf-metadata.json']).status).toBe(0);
    for (const name of readdirSync(cli.path('data')))
      expect(read(`copy/${name}`)).toBe(read(`data/${name}`));
    for (const output of ['data/lines.csv', 'data/other.json']) {
      expect(cli.run(['convert', 'data', '-o', output]).stderr).toContain(
        'would overwrite an input',
      );
    }
  });

  test.each(['../outside.csv', 'link.csv', 'file:outside.csv'])(
    'metadata cannot name %s',
    (url) => {
      cli.write('outside.csv', read('data/lines.csv'));
      if (url === 'link.csv') symlinkSync(cli.path('outside.csv'), cli.path('data/link.csv'));
      cli.write('data/moved.json', read('data/cldf-metadata.json').replace('lines.csv', url));
      expect(cli.run(['inspect', 'data/moved.json']).stderr).toContain('outside its folder');
    },
  );
});
