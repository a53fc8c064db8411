import { isGuessed } from '@glosskit/igt-format';
import { readFixture } from '#test/data';
import { supportingExamples } from '../src/index.js';
import { analysisOf, benchWith, file, openBench, starred } from './support.js';

const record = (text: string, segmentation: string, gloss = '') =>
  `\\t ${text}\n\\m ${segmentation}\n\\g ${gloss}\n\\l\n\n`;

test('a correction reaches other occurrences and forms of its stem, until it is undone', async () => {
  const { review, type, firstWords } = await benchWith('Tavuk geldi.\ntavuk yok\nTavuklar uyudu.');
  const before = await firstWords();
  await type('tavuk', 'hen');
  review.accept();
  expect(await firstWords()).toEqual(['hen', 'hen*', expect.stringMatching(/^hen-.*PL\*$/)]);
  review.undo();
  expect(await firstWords()).toEqual(before);
  review.redo();
  expect(await firstWords()).toEqual(['hen', 'hen*', expect.stringMatching(/^hen-.*PL\*$/)]);
});

test('applying leaves what a person gave and offers to change it, and is one step to undo', async () => {
  const { review, type, firstWords } = await benchWith(
    record('yazı sevdi', '') +
      record('Yazı, bekledi', '') +
      record('yazı okudu', 'yazı oku-DI', 'text read-PST'),
  );
  await type('yaz-I', 'summer-ACC');
  const left = review.applyToOthers().filter(({ isInOpenText }) => isInOpenText);
  expect(await firstWords()).toEqual(['summer-ACC', 'summer-ACC', 'text']);
  expect(left.map(({ analysis }) => analysis && analysisOf(analysis))).toEqual(['yazı text']);
  review.applyToOthers(({ isInOpenText }) => isInOpenText);
  expect(await firstWords()).toEqual(Array(3).fill('summer-ACC'));
  review.undo();
  review.undo();
  expect((await firstWords()).map((gloss) => gloss.endsWith('*'))).toEqual([true, true, false]);
});

test('a retyped segmentation is kept, and its new morphs get guesses', async () => {
  const { review, type, firstWords } = await benchWith(record('evde', 'ev-DA', 'house-LOC'));
  await type('ev-A');
  review.confirm();
  expect(await firstWords()).toEqual(['house-DAT*']);
});

test('leaving a word stores the typing, and the guess beside it stays a guess', async () => {
  const { review, type, text } = await benchWith('evde kedi');
  await type(undefined, 'home');
  review.moveWord(1);
  expect(analysisOf(text('text.txt').sentences[0].words[0])).toBe('ev-DA home-***');
});

test('a guess that is on its way does not overwrite a newer correction', async () => {
  const { review, workspace, firstWords } = await benchWith('Tavuk geldi.');
  for (const gloss of ['hen', 'chicken', 'fowl']) {
    review.edit({ line: 'segmentation', place: 0 });
    review.editor.type('tavuk');
    review.edit({ line: 'gloss', place: 0 });
    review.editor.type(gloss);
    review.editor.approve();
    for (let turn = 0; turn < 8; turn++) {
      await Promise.resolve();
      expect(workspace.word && starred(workspace.word)).toBe(gloss);
    }
  }
  expect(await firstWords()).toEqual(['fowl']);
});

test('refused typing blocks every action, and stores nothing', async () => {
  const { review, workspace, type } = await benchWith('evde kedi\nevde yok');
  const { project } = workspace.state;
  await type(undefined, 'house=LOC');
  review.accept();
  review.applyToOthers();
  review.acceptSentence();
  review.moveWord(1);
  review.moveCell(1);
  expect(workspace.state.project).toBe(project);
  expect(review.editor.state.draft).toMatchObject({
    isRefused: true,
    cell: { line: 'gloss', place: 0 },
    typing: { text: 'house=LOC' },
    problem: { remedy: 'Type house-LOC, or change the segmentation.' },
  });
});

test('a gloss is completed, and Tab goes through the cells into the next word', async () => {
  const { review, workspace, type } = await benchWith('evde kedi');
  await type(undefined, 'ho');
  expect(review.editor.state.completions[0]).toBe('house');
  review.moveCell(1);
  expect(review.editor.state.draft?.cell).toEqual({ line: 'gloss', place: 1 });
  review.moveCell(1);
  expect(review.editor.state.draft?.word.form).toBe('kedi');
  expect(workspace.cursor?.word).toBe(1);
});

test('only the lines on the screen are approved', async () => {
  const { add, review, workspace, text } = await openBench();
  await add(
    file('story.txt', readFixture('formats/story.toolbox.txt')),
    file('new.txt', 'eve eve'),
  );
  review.accept();
  workspace.configure({ lines: { pos: false } });
  review.accept();
  const { words } = text('new.txt').sentences[0];
  expect(words.map(({ morphs }) => morphs[0].partOfSpeech)).toEqual(['n', undefined]);
  expect(words.some(isGuessed)).toBe(false);
});

test('a choice can be picked, and keeps a person’s gloss of the whole word', async () => {
  const words = [{ form: 'evi', morphs: [], meaning: 'the house' }];
  const { review, workspace } = await benchWith(JSON.stringify({ text: 'evi', words }));
  const [, second] = await review.choices();
  review.pick(second);
  expect(workspace.word).toMatchObject({ meaning: 'the house' });
  expect(workspace.word && starred(workspace.word)).toBe(starred(second).replace('*', ''));
});

test('moving skips punctuation, and the search for doubt goes round the text', async () => {
  const { review, workspace } = await benchWith('Xqz bir .\n« bir çok »');
  workspace.configure({ doubtBelow: 0.3 });
  const moves = [
    () => review.moveWord(1),
    () => review.moveSentence(1),
    () => review.moveToDoubtful(1),
  ];
  const places = moves.map((move) => (move(), [workspace.cursor?.sentence, workspace.word?.form]));
  expect(places).toEqual([
    [0, 'bir'],
    [1, 'bir'],
    [0, 'Xqz'],
  ]);
});

test('a word is supported by examples from the project', async () => {
  const { workspace } = await benchWith('Bahçede kedi var.');
  const { cursor, word, state } = workspace;
  const examples = cursor && word ? supportingExamples(state.project, cursor, word) : [];
  expect(examples.map(({ sentence }) => sentence.text)).toContain('Çocuklar bahçede oynuyorlar.');
});
