import {
  checkProject,
  lexiconOf,
  placeIn,
  renameGloss,
  searchProject,
  takeSuggestion,
} from '../src/index.js';
import { benchWith } from './support.js';

test('search and the lexicon cover every text, and leave out guesses', async () => {
  const { workspace, review, type, text } = await benchWith('tavuk\ntavuk');
  await type('tavuk', 'hen');
  review.accept();
  await workspace.settled();
  const hits = searchProject(workspace, { gloss: 'hen', word: '' });
  const places = hits.map((hit) => placeIn(workspace.state.project, hit));
  expect(places).toEqual([{ text: text('text.txt').id, sentence: 0, word: 0 }]);
  expect(searchProject(workspace, {})).toEqual([]);
  expect(await lexiconOf(workspace)).toContainEqual(
    expect.objectContaining({ form: 'tavuk', frequency: 1 }),
  );
});

test('a renamed gloss changes in the texts and in the guesses, until it is undone', async () => {
  const { workspace, firstWords } = await benchWith('evde');
  renameGloss(workspace, { glosses: [{ from: 'LOC', to: 'INESS' }] });
  expect(searchProject(workspace, { gloss: 'LOC' })).toEqual([]);
  expect(workspace.unfiled.map(({ name }) => name)).toEqual(['corpus.txt']);
  expect(await firstWords()).toEqual(['house-INESS*']);
  workspace.undo();
  expect(await firstWords()).toEqual(['house-LOC*']);
  expect(workspace.unfiled).toEqual([]);
});

test('a finding’s suggestion is taken, but not where the text has changed since', async () => {
  const { workspace, firstWords } = await benchWith(
    '\\t evde\n\\m ev-DA\n\\g house-LCO\n\\l at home\n',
  );
  const [finding] = (await checkProject(workspace)).filter(({ gloss }) => gloss === 'LCO');
  expect(takeSuggestion(workspace, finding)).toBe(true);
  expect(await firstWords()).toEqual(['house-LOC']);
  expect(takeSuggestion(workspace, finding)).toBe(false);
});
