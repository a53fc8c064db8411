import { bioTransitions, Crf, trainCrf } from '@glosskit/crf';
import { packModel, unpackModel } from '@glosskit/crf/model-file';
import { readFixture } from '#test/data';
import { itemsOf, NAMES } from './names.js';

const saved = JSON.parse(readFixture('crf/names-v1.json'));
const KIND = { kind: 'crf', version: 1 };

test('a version 1 model still loads', () => {
  const model = Crf.fromData(saved);
  expect(model.tag(itemsOf('Roa Bastos vive en Pilar'))).toEqual(NAMES[0].labels);
  expect(model.transitionWeight('O', 'I-loc')).toBe(-Infinity);
});

test('a model survives a model file', async () => {
  const { model } = await trainCrf(NAMES, { allowTransition: bioTransitions });
  const { content } = unpackModel(packModel(KIND, model.toData()), KIND);
  expect(Crf.fromData(content).toData()).toEqual(model.toData());
});

test('changing any byte of a model file is refused, or changes nothing', () => {
  const file = packModel(KIND, { words: ['constructor', 'ñande'] });
  for (let at = 0; at < file.length; at++) {
    const outcome = (bytes) => {
      try {
        return unpackModel(bytes, KIND).content;
      } catch (error) {
        return error.name;
      }
    };
    expect(outcome(file.subarray(0, at))).toBe('GlosskitError');
    expect(['GlosskitError', outcome(file)]).toContainEqual(outcome(file.with(at, file[at] ^ 1)));
  }
});

test('a newer model is refused', () => {
  expect(() => Crf.fromData({ ...saved, version: 2 })).toThrow('has version 2');
  expect(() => unpackModel(packModel({ ...KIND, version: 2 }, {}), KIND)).toThrow('version 2');
});

test.each([
  ['nothing', null],
  ['no weights', { ...saved, weights: undefined }],
  ['too few weights', { ...saved, weights: saved.weights.slice(1) }],
  ['an infinite weight', { ...saved, weights: saved.weights.with(0, 1e99) }],
  ['a null weight', { ...saved, weights: saved.weights.with(0, null) }],
  ['a label out of range', { ...saved, featureLabels: saved.featureLabels.with(0, 99) }],
  ['rows out of order', { ...saved, rowStarts: saved.rowStarts.with(2, 0) }],
  ['an attribute twice', { ...saved, attributes: saved.attributes.with(1, 'bias') }],
  ['a transition out of range', { ...saved, forbidden: [-1] }],
])('a model with %s is refused', (_, data) => {
  expect(() => Crf.fromData(data)).toThrow('damaged');
});
