import { cliSandbox } from '#test/cli';
import { fixturePath } from '#test/data';

const { run, write } = cliSandbox();
const jsonLines = (text) => text.trim().split('\n').map(JSON.parse);

describe('augment', () => {
  const corpus = write(
    'corpus.txt',
    '\\t mi tan\n\\m mi ta-n\n\\g 1SG go-PST\n\\l I went.\n\n\\t kon\n\\m ko-n\n\\g eat-PST\n',
  );

  test('writes three times the corpus, marked and without translations', () => {
    const sentences = jsonLines(run(['augment', corpus, '--to', 'jsonl']).stdout);
    expect(sentences).toHaveLength(6);
    for (const sentence of sentences) {
      expect(sentence).toEqual({
        text: expect.stringMatching(/^(mi kon|tan)$/),
        words: expect.any(Array),
        synthetic: true,
      });
    }
  });

  test('refuses what it cannot do', () => {
    expect(run(['augment', '-'], 'raw text\n').stderr).toMatch(/segmented and glossed/);
    expect(run(['augment', corpus, '--factor', '99999999']).stderr).toMatch(/limit/);
  });
});

describe('romanize', () => {
  test('converts standard input, leaving translations and line ends alone', () => {
    const { stdout } = run(['romanize', '--scheme', 'ipa'], 'кIвал\tдом\r\n\r\nяд\r\n');
    expect(stdout).toBe("k'ʷal\tдом\r\n\r\njad\r\n");
  });

  test('converts the source tiers of a corpus, and back', () => {
    const corpus = '\\t КӀвале\n\\m кӀвал-е\n\\g дом-INESS\n\\l at home\n';
    const latin = run(['romanize'], corpus).stdout;
    expect(latin).toBe('\\t Kʼwale\n\\m kʼwal-e\n\\g дом-INESS\n\\l at home\n');
    expect(run(['romanize', '--reverse'], latin).stdout).toBe(corpus);
  });
});

describe('odin', () => {
  test('imports a folder, and says what it dropped', () => {
    const { stdout, stderr } = run(['odin', fixturePath('odin'), '--min-sentences', '2']);
    expect(jsonLines(stdout).map(({ metadata }) => metadata.language)).toEqual(['qaa', 'qaa']);
    expect(stderr).toMatch(/Kept 2 of 3 entries[^]*Dropped: 1 ungrammatical/);
  });

  test('names the file and line of a fault', () => {
    const { stderr, status } = run(['odin', write('cut.xml', '<xigt-corpus>\n<igt>')]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^cut\.xml:2: .*XML/)]);
  });
});

describe('--dictionary', () => {
  const corpus = write('small.txt', '\\t sané\n\\m sa-né\n\\g eat-PST\n\\l It ate.\n');
  const text = write('new.txt', '\\t tamu sané\n\\m tamu sa-né\n');
  const gloss = (...options) => run(['gloss', text, '-m', 'small.glosskit', ...options]);
  beforeAll(() => expect(run(['train', corpus, '-o', 'small.glosskit']).status).toBe(0));

  test('corrects an unseen stem in the chosen language', () => {
    const lexicon = fixturePath('dictionaries/lexicon.lift');
    const { stdout, stderr } = gloss('--dictionary', lexicon, '--dictionary-language', 'es');
    expect(stdout).toContain('\\g perro eat-PST');
    expect(stderr).toContain('3 usable entries, glosses in es; 1 corrected.');
  });

  test("reads Excel's Unicode text", () => {
    const table = write('excel.txt', Buffer.from('\uFEFFqaa\tsens\r\ndamu\tchien\r\n', 'utf16le'));
    const options = Object.entries({
      form: 'qaa',
      gloss: '2',
      replace: 'd=t',
    });
    const flags = options.map(([name, value]) => `--dictionary-${name}=${value}`);
    expect(gloss('--dictionary', table, ...flags).stdout).toContain('\\g chien eat-PST');
  });
});
