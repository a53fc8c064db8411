import { packSections, unpackSections } from '@glosskit/core/model-file';
import fc from 'fast-check';
import { Store } from '../dist/storage/store.js';

const KIND = { kind: 'test', version: 1 };
const SETTINGS = { seed: 1, numRuns: 60 };
const reopened = (sections: ReadonlyMap<string, ArrayBufferView>) =>
  Store.open(unpackSections(packSections(KIND, sections), KIND));

const keys = fc.oneof(fc.integer({ min: -9, max: 40 }), fc.integer());
const amounts = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer({ min: -1e6, max: 1e6 }));
const additions = fc.array(fc.tuple(keys, amounts), { maxLength: 300, size: 'max' });

test('counts are the sum of what was frozen and what was added since, after saving too', () => {
  fc.assert(
    fc.property(additions, additions, (first, later) => {
      const expected = new Map<number, number>();
      const add = (store: Store, list: typeof first) => {
        for (const [key, amount] of list) {
          store.counts('some').add(key, amount);
          expected.set(key, (expected.get(key) ?? 0) + amount);
        }
        return store;
      };
      const store = add(reopened(add(Store.open(), first).freeze().sections()), later);
      for (const each of [store, store.fork(), reopened(store.sections())]) {
        const found = [...expected.keys()].map((key) => each.counts('some').get(key));
        expect(found).toEqual([...expected.values()]);
      }
    }),
    SETTINGS,
  );
});

// The last two have the same hash.
const odd = fc.constantFrom('', '\n', '\ud800', '\ufeff', '__proto__', 'declinate', 'macallums');
const texts = fc.oneof(odd, fc.string({ unit: 'binary', maxLength: 3 }));
const sightings = fc.array(fc.tuple(fc.oneof(texts, keys), texts), { maxLength: 60, size: 'max' });

test('tallies keep any text, and changes that are taken back leave no trace', () => {
  fc.assert(
    fc.property(sightings, sightings, (first, later) => {
      const draft = Store.open();
      for (const [key, value] of first) draft.tally('some').add(key, value);
      const frozen = draft.freeze().sections();
      const taught = reopened(frozen);
      for (const [key, value] of later) taught.tally('some').add(key, value);

      const store = reopened(taught.sections());
      const all = [...first, ...later];
      for (const [key, value] of all) {
        const count = all.filter((other) => other[0] === key && other[1] === value).length;
        expect(store.tally('some').count(key, value)).toBe(count);
      }
      expect(store.tally('some').size).toBe(new Set(all.map(([key]) => key)).size);
      for (const [key, value] of later) store.tally('some').add(key, value, -1);
      expect([...store.sections().keys()]).toEqual([...frozen.keys()]);
    }),
    SETTINGS,
  );
});
