import { cliSandbox } from '#test/cli';
import { fixturePath } from '#test/data';

const { run, write } = cliSandbox();
const messy = write(
  'messy.txt',
  [
    '\\t geldi gitti\n\\m gel-DI git-DI\n\\g come-PST go-PST\n',
    '\\t baktı evde yok\n\\m bak-DI ev-DA yok\n\\g look-PAST house ***\n\\l He looked.\n',
  ].join('\n'),
);

test('reports counts, problems and inconsistencies as JSON', () => {
  expect(JSON.parse(run(['inspect', messy, '--json']).stdout)).toMatchObject({
    format: 'sigmorphon',
    sentences: 2,
    words: 5,
    morphs: 9,
    glossedMorphs: 6,
    skipped: [],
    problems: [{ code: 'misaligned-word', line: 5 }],
    inconsistencies: [{ code: 'variant-gloss', gloss: 'PAST', usual: 'PST', line: 5 }],
  });
});

test('lists each finding with its file and line', () => {
  const { stdout, status } = run(['inspect', messy]);
  expect(status).toBe(0);
  expect(stdout).toContain('messy.txt:5: "ev-DA" does not align with "house"');
  expect(stdout).toContain('messy.txt:5: "PAST" is used once, and "PST" 2 times.');
});

test('finds nothing wrong with the sample corpus', () => {
  const report = JSON.parse(run(['inspect', fixturePath('sample/train.txt'), '--json']).stdout);
  expect(report).toMatchObject({ glossedMorphs: report.morphs, problems: [], inconsistencies: [] });
  expect(report.sentences).toBeGreaterThanOrEqual(200);
});
