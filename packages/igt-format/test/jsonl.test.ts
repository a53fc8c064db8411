import { readDocument } from '@glosskit/igt-format/formats';
import { jsonl } from '@glosskit/igt-format/jsonl';

test('fills in what a short line leaves out', () => {
  const morphs = [
    { form: 'ev', gloss: 'house' },
    { form: 'i', gloss: null },
  ];
  const lines = [{ words: [{ form: 'evi', gloss: '', morphs }] }, { text: 'gel git', id: 7 }];
  const { sentences, problems } = jsonl.read(lines.map((own) => JSON.stringify(own)).join('\r\n'));
  expect(problems).toEqual([]);
  expect(sentences[0].text).toBe('evi');
  expect(sentences[0].words[0].morphs).toEqual([
    { form: 'ev', boundary: '', gloss: 'house' },
    { form: 'i', boundary: '-' },
  ]);
  expect(sentences[1]).toMatchObject({ id: '7', line: 2, provisionalWords: true });
});

test("an update keeps an application's own fields, and unchanged lines byte for byte", () => {
  const source = '\uFEFF{ "text": "a" }\n\n{"text":"b","speaker":"K"}\n';
  const [first, second] = jsonl.read(source).sentences;
  const lines = jsonl.update(source, [first, { ...second, translation: 'B' }]).split('\n');
  expect(lines.slice(0, 2)).toEqual(['\uFEFF{ "text": "a" }', '']);
  expect(JSON.parse(lines[2])).toMatchObject({ speaker: 'K', translation: 'B' });
});

test.each([
  ['a cut line', '{"text":"a"}\n{"text":', 2, 'not valid JSON'],
  ['a wrong type', '{"words":[{"form":1}]}', 1, 'words.0.form'],
  ['an array', '[{"text":"a"}]', 1, 'The sentence'],
  ['a title', 'My corpus\n{"text":"a"}\n', 1, 'not valid JSON'],
  ['deep nesting', `{"text":"a","x":${'['.repeat(1e5)}${']'.repeat(1e5)}}`, 1, 'too deeply'],
])('refuses %s', (_, source, line, message) => {
  expect(() => readDocument(source)).toThrow(
    expect.objectContaining({ line, message: expect.stringContaining(message) }),
  );
});
