import { countHits, markHits, search, type Query } from '@glosskit/corpus';
import { formatTiers, parseTiers } from '@glosskit/igt-format';
import fc from 'fast-check';
import { corpus, guessed, sentence } from './support.js';

const texts = corpus(
  sentence('Tamo-ni wele-ka', 'dog-PL run-PST', 'The dogs ran.'),
  sentence('ni-sota ka', '3SG-go.PST NPST', 'She went to the café.'),
  parseTiers({
    text: 'béla, goro',
    segmentation: 'béla goro',
    partsOfSpeech: 'n v',
    gloss: 'x ???',
  }),
  guessed(sentence('mira-ka', 'see-PST')),
  parseTiers({ text: 'sotaka.', gloss: 'go-PST' }),
);
const lines = (query: Query) => search(texts, query).map((hit) => hit.line);

test.each<[Query, number[]]>([
  [{ gloss: 'PST' }, [1, 2, 5]],
  [{ gloss: 'PST', guesses: true }, [1, 2, 4, 5]],
  [{ gloss: 'go.PST' }, [2]],
  [{ gloss: 'SG' }, [2]],
  [{ gloss: 'pst' }, []],
  [{ gloss: 'npst', ignoreCase: true }, [2]],
  [{ gloss: '???' }, [3]],
  [{ gloss: 'N?ST' }, [2]],
  [{ gloss: 'N?ST', syntax: 'exact' }, []],
  [{ morph: 'ka', gloss: 'PST' }, [1]],
  [{ morph: 'ni', gloss: 'PST' }, []],
  [{ morph: '-ni' }, [1]],
  [{ morph: 'ni-' }, [2]],
  [{ morph: 'mira' }, [4]],
  [{ morph: '^(we|go)..$', syntax: 'regex' }, [1, 3]],
  [{ word: 'tamoni' }, [1]],
  [{ word: 'Weleka' }, []],
  [{ word: 'be\u0301la' }, [3]],
  [{ word: '*ka', gloss: 'run' }, [1]],
  [{ partOfSpeech: 'v' }, [3]],
  [{ partOfSpeech: 'v', morph: 'béla' }, []],
  [{ translation: 'the' }, [1, 2]],
  [{ translation: 'dog' }, []],
  [{ translation: 'dog*' }, [1]],
  [{ translation: 'the cafe\u0301', gloss: 'NPST' }, [2]],
])('%j finds lines %j', (query, expected) => {
  expect(lines(query)).toEqual(expected);
});

test('a hit says which morph matched, and shows no guess', () => {
  expect(search(texts, { morph: 'ka' }).map((hit) => hit.matches)).toEqual([
    [{ word: 1, morph: 1 }],
    [{ word: 1, morph: 0 }],
    [{ word: 0, morph: 1 }],
  ]);
  expect(search(texts, { morph: 'mira' })[0].example.words[0].morphs[0].gloss).toBeUndefined();
});

test('counts matches by file and by form', () => {
  expect(countHits(search(texts, { morph: 'ni' }))).toEqual({
    matches: 2,
    sentences: 2,
    files: [{ file: 'a.txt', count: 2 }],
    forms: [
      { form: 'ni', gloss: 'PL', count: 1 },
      { form: 'ni', gloss: '3SG', count: 1 },
    ],
  });
});

test.each(['(a', '[z-a]', '(a)\\1', '(a{900}){900}', '.{900}.{900}', ''])('refuses %j', (word) => {
  expect(() => lines({ word, syntax: 'regex' })).toThrow(/^The pattern ".*" is /);
});

test('patterns that make a backtracking engine hang are answered', () => {
  const long = corpus(sentence('a'.repeat(400), 'x', `${'a '.repeat(5000)}!`));
  expect(search(long, { word: '^(a+)+b', syntax: 'regex' })).toEqual([]);
  expect(search(long, { word: `${'*a'.repeat(40)}b` })).toEqual([]);
  expect(search(long, { translation: '^(\\w+\\s?)*$', syntax: 'regex' })).toEqual([]);
});

test('any pattern gives hits or a clear error', () => {
  const pattern = fc.string({ unit: fc.constantFrom(...'ak*?\\[](){}|^$.-é1,') });
  const field = fc.constantFrom('word', 'morph', 'gloss', 'translation');
  fc.assert(
    fc.property(pattern, field, fc.constantFrom('wildcard', 'regex'), (text, name, syntax) => {
      try {
        search(texts, { [name]: text, syntax });
      } catch (error) {
        expect(error).toMatchObject({ code: 'bad-pattern' });
      }
    }),
  );
});

test('marks whatever matched, and keeps an infix in its place', () => {
  const query = { gloss: 'buy', translation: 'the' };
  const hits = search(corpus(sentence('b<um>ili', '<AV>buy', 'Another bought the fish.')), query);
  expect(formatTiers(markHits(hits, query, ['[', ']'])[0])).toMatchObject({
    segmentation: '[b<um>ili]',
    translation: 'Another bought [the] fish.',
  });
});

test('a regular expression finds the forms that it matches, whatever in it is optional', () => {
  const atom = fc.constantFrom('a', 'b', 'ab', 'é', '.', '[ab]', '[^a]', '(ab|c)', '\\w');
  const repeat = fc.constantFrom('', '', '?', '*', '+', '{0}', '{0,2}', '{2}', '*?');
  const parts = fc.array(fc.tuple(atom, repeat), { minLength: 1, maxLength: 4 });
  const word = fc.string({ unit: fc.constantFrom(...'abcé'), minLength: 1, maxLength: 4 });
  const agrees = (own: string[][], forms: string[]): void => {
    const pattern = `^${own.flat().join('')}$`;
    const all = corpus(forms.map((form) => sentence(form.normalize('NFD'), 'x')));
    expect(search(all, { word: pattern, syntax: 'regex' }).map((hit) => hit.sentence)).toEqual(
      forms.flatMap((form, at) => (new RegExp(pattern).test(form) ? at : [])),
    );
  };
  fc.assert(fc.property(parts, fc.array(word, { minLength: 20 }), agrees), { seed: 1 });
});
