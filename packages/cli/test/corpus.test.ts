import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { cliSandbox } from '#test/cli';

const { run, write, path } = cliSandbox();
const read = (name: string) => readFileSync(path(name), 'utf8');
const record = (gloss: string) =>
  `\\t tamoni weleka\n\\m tamo-ni wele-ka\n\\g ${gloss}\n\\l The dogs <b>ran</b>.\n\n`;

mkdirSync(path('texts/more'), { recursive: true });
write('texts/a.txt', record('dog-PL run-PST').repeat(12) + record('dog-PL run-PTS'));
write(
  'texts/more/b.db',
  '\ufeff\\_sh v3.0  400  Text\r\n\r\n\\ref b1\r\n\\tx sotaka\r\n\\mb sota -ka\r\n\\ge go   -PST\r\n\\nt PST stays here\r\n',
);

describe('check', () => {
  test('gives JSON with the place of each finding, and fails a strict run', () => {
    const { stdout, status } = run(['check', 'texts', '--json', '--strict']);
    expect(JSON.parse(stdout).findings).toMatchObject([
      { file: 'texts/a.txt', line: 61, sentence: 12, word: 1, morph: 1, suggestion: 'PST' },
    ]);
    expect(status).toBe(1);
  });

  test("writes an HTML report in which users' text stays text", () => {
    expect(run(['check', 'texts', '-o', 'report.html']).status).toBe(0);
    expect(read('report.html')).toContain('run-<mark>PTS</mark>');
    expect(read('report.html')).toContain('&lt;b&gt;ran');
  });

  test('remembers a dismissal beside the corpus, also for one file in it', () => {
    mkdirSync(path('own/inner'), { recursive: true });
    write('own/inner/a.txt', read('texts/a.txt'));
    const { stdout } = run(['check', 'own']);
    expect(stdout).toContain('own/inner/a.txt:61: Mistyped gloss: PTS → PST');
    const id = /\[(\w{8})\]/.exec(stdout)?.[1] ?? '';
    expect(run(['check', 'own', '--dismiss', id]).status).toBe(0);
    expect(read('own/.glosskit-dismissed')).toContain(`${id}  mistyped-gloss PTS\n`);
    expect(run(['check', 'own/inner/a.txt', '--strict'])).toMatchObject({
      stdout: 'No likely slips.\n',
      status: 0,
    });
  });
});

describe('search', () => {
  test('marks the match in aligned text', () => {
    expect(run(['search', 'texts', '--morph', 'sota', '--gloss', 'g*']).stdout).toMatch(
      /^texts\/more\/b.db:3 {2}b1\n {2}sotaka\n {2}⟦sota⟧-ka\n {2}⟦go⟧-PST\n/,
    );
  });

  test('says who spoke, and when', () => {
    const words = [{ form: 'sota', morphs: [] }];
    const time = { start: 59_960, end: 62_300 };
    write('timed.jsonl', `${JSON.stringify({ text: 'sota', words, speaker: 'A', time })}\n`);
    expect(run(['search', 'timed.jsonl', '--word', 'sota']).stdout).toBe(
      'timed.jsonl:1  A  1:00.0–1:02.3\n  ⟦sota⟧\n',
    );
  });

  test('counts hits, and writes them in another format', () => {
    const counts = run(['search', 'texts', '--gloss', 'PST', '--count']).stdout;
    expect(counts).toContain('13 matches in 13 sentences.');
    const { stdout } = run(['search', 'texts', '--gloss', 'PTS', '--to', 'latex', '--fragment']);
    expect(stdout).toContain('run-\\textsc{pts}');
  });

  test('blames no other file for what a format cannot hold of a hit', () => {
    const { stderr } = run(['search', 'texts', '--gloss', 'go', '--to', 'sigmorphon']);
    expect(stderr).toMatch(/^The hits: The sigmorphon file could not hold labels/);
  });

  test('refuses a malformed pattern', () => {
    const { stderr, status } = run(['search', 'texts', '--regex', '--word', '(a']);
    expect(stderr).toContain('The pattern "(a" is malformed: missing closing )');
    expect(status).toBe(1);
  });
});

test.each(['csv', 'lift', 'sfm'])('a %s lexicon loads as a dictionary', (format) => {
  run(['lexicon', 'texts/more', '-o', `lexicon.${format}`]);
  write('other.txt', '\\t sotaka\n\\m sota-ka\n\\g fly-PST\n');
  const { stdout } = run(['check', 'other.txt', '--dictionary', `lexicon.${format}`, '--json']);
  expect(JSON.parse(stdout).findings).toMatchObject([{ gloss: 'fly', suggestion: 'go' }]);
});

test.each([['lexicon'], ['check'], ['search', '--gloss', 'PL']])(
  '%s replaces its own report in the folder that it reads, but never a text',
  (command, ...options) => {
    mkdirSync(path(command));
    write(`${command}/a.txt`, record('dog-PL run-PST'));
    write(`${command}/b.txt`, record('dog-PL run-PST'));
    const { stderr } = run([command, command, ...options, '-o', `${command}/a.txt`]);
    expect(stderr).toContain('would overwrite an input');
    expect(read(`${command}/a.txt`)).toBe(record('dog-PL run-PST'));
    const report = `${command}/report.${command === 'lexicon' ? 'csv' : 'html'}`;
    const again = () => run([command, command, ...options, '-o', report]).status;
    expect([again(), again()]).toEqual([0, 0]);
  },
);

test('a dictionary in a folder is passed over, but one that is named is refused', () => {
  mkdirSync(path('both'));
  write('both/a.txt', record('dog-PL run-PST'));
  run(['lexicon', 'both', '-o', 'both/words.csv']);
  const { status, stderr } = run(['search', 'both', '--gloss', 'PL']);
  expect([status, stderr]).toEqual([0, expect.stringContaining('words.csv: Passed over')]);
  const converted = run(['convert', 'both', '--to', 'jsonl', '-o', 'both-out/']);
  expect([converted.status, readdirSync(path('both-out'))]).toEqual([0, ['a.jsonl']]);
  expect(run(['search', 'both/a.txt', 'both/words.csv', '--gloss', 'PL']).status).toBe(1);
});

describe('rename', () => {
  test('leaves a file alone if it cannot hold the new gloss', () => {
    const { status } = run(['rename', 'texts/a.txt', '--gloss', 'run=run-off', '-o', 'hyphen']);
    expect([status, read('hyphen/a.txt')]).toEqual([1, read('texts/a.txt')]);
  });

  test('only shows the changes unless it is given a folder', () => {
    const before = readdirSync(path('.'));
    const { stdout } = run(['rename', 'texts', '--gloss', 'PST=PRF']);
    expect(stdout).toMatch(/PST +PRF +ka +13\n\n13 glosses in 2 files/);
    expect(readdirSync(path('.'))).toEqual(before);
  });

  test('keeps every other byte, and replaces no file', () => {
    expect(run(['rename', 'texts', '--gloss', 'PST=PRF', '-o', 'new']).status).toBe(0);
    expect(read('new/a.txt')).toBe(read('texts/a.txt').replaceAll('PST', 'PRF'));
    expect(read('new/more/b.db')).toBe(read('texts/more/b.db').replace('PST', 'PRF'));
    const again = run(['rename', 'new', '--gloss', 'PRF=X', '-o', 'texts']);
    expect(again.stderr).toContain('This file exists already.');
    expect(read('texts/a.txt')).toContain('run-PST');
  });
});

test('inspect takes a folder', () => {
  expect(JSON.parse(run(['inspect', 'texts', '--json']).stdout)).toMatchObject({
    sentences: 14,
    files: [{ format: 'sigmorphon' }, { format: 'toolbox' }],
    inconsistencies: [{ file: 'texts/a.txt', gloss: 'PTS', usual: 'PST', usualCount: 13 }],
  });
});
