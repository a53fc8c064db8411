import { crossValidate, loadGlosser, secondOpinion, trainGlosser } from '@glosskit/glosser';
import { covered, type Glosser } from '@glosskit/igt-format';
import { glossAccuracy } from '@glosskit/metrics';
import { glossOne, readSample, sentence } from './helpers.js';

const corpus = readSample('train.txt');
const house = sentence('ev | ev | house');
const invented = { ...sentence('zor | zor | anvil'), synthetic: true };
const starred = { ...sentence('wub | wub | oboe'), ungrammatical: true };
const known = (glosser: Glosser) => ['ev', 'zor', 'wub'].filter((form) => glosser.knowsMorph(form));

test('synthetic sentences are learnt only on request, and starred ones never', async () => {
  const glosser = await trainGlosser([house, invented, starred]);
  expect([glosser.learn(invented), glosser.learn(starred)]).toEqual([0, 0]);
  expect(known(glosser)).toEqual(['ev']);
  const options = { synthetic: true };
  expect(known(await trainGlosser([house, invented, starred], options))).toEqual(['ev', 'zor']);
  await expect(trainGlosser([invented])).rejects.toMatchObject({ option: 'synthetic' });
  const scored = await crossValidate([house, house, invented, starred], options);
  expect(scored.words).toBe(2);
});

test('guesses are learnt if they are approved', async () => {
  const guess = await glossOne(await trainGlosser([house]), 'zor | zor');
  expect(known(await trainGlosser([house, guess]))).toEqual(['ev']);
  expect(known(await trainGlosser([house, guess], { approve: true }))).toEqual(['ev', 'zor']);
});

test("a sentence gets each of the corpus's languages that it lacks", async () => {
  const languages = { text: 'tr', gloss: 'es', translation: 'es' };
  const glosser = loadGlosser((await trainGlosser([{ ...house, languages }])).save());
  const own = { text: 'tr-Latn', translation: 'en' };
  const glossed = await glosser.gloss([sentence('ev'), { ...sentence('ev'), languages: own }]);
  expect(glossed.map((one) => one.languages)).toEqual([languages, { ...own, gloss: 'es' }]);
});

test('a dictionary is enough to start from, and lessons take it from there', async () => {
  const dictionary = [{ forms: ['kedi'], glosses: ['cat'] }];
  const glosser = loadGlosser((await trainGlosser([], { dictionary })).save());
  expect((await glossOne(glosser, 'kedi')).gloss).toBe('cat');
  glosser.learn(sentence('evler | ev-ler | house-PL'));
  expect((await glossOne(glosser, 'kediler')).gloss).toBe('cat-PL');
});

test('a model taught sentence by sentence moves its weights, and nears a retrained one', async () => {
  const taught = await trainGlosser(corpus.slice(0, 10));
  const weights = taught.heaviestWeights();
  for (const one of corpus.slice(10)) taught.learn(one);
  expect(taught.heaviestWeights().glossing).not.toEqual(weights.glossing);
  expect(taught.heaviestWeights().segmenting).not.toEqual(weights.segmenting);

  const gold = readSample('gold.txt');
  const raw = gold.map((one) => covered(one, { segmentation: true }));
  const accuracy = async (glosser: Glosser) =>
    glossAccuracy(await glosser.gloss(raw, { minConfidence: 0 }), gold).wordAccuracy;
  expect(await accuracy(taught)).toBeGreaterThan(
    (await accuracy(await trainGlosser(corpus))) - 0.03,
  );
  expect(await loadGlosser(taught.save()).gloss(raw)).toEqual(await taught.gloss(raw));
});

test('a second opinion has not seen the gloss that it judges', async () => {
  const slip = sentence('Evde kaldı | ev-DA kal-DI | house-LOC stay-PTS');
  const reviewed = await secondOpinion([...corpus.slice(0, 60), slip, starred]);
  const { gloss, alternatives = [] } = reviewed[60].words[1].morphs[1];
  expect([gloss, alternatives[0].gloss]).toEqual(['PTS', 'PST']);
  expect(alternatives.map((one) => one.gloss)).not.toContain('PTS');
  expect(reviewed[61]).toEqual(starred);
  expect(slip.words[1].morphs[1].alternatives).toBeUndefined();
});
