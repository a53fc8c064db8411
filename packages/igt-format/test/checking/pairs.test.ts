import { withoutGuesses, type Morph, type Sentence, type Word } from '@glosskit/igt-format';
import { FORMAT_NAMES, OUTPUT_FORMAT_NAMES } from '@glosskit/igt-format/formats';
import { openDocument, saveDocument, saveSentences } from '@glosskit/igt-format/formats';
import fc from 'fast-check';

const FORMATS = FORMAT_NAMES.filter((name) => OUTPUT_FORMAT_NAMES.includes(name));

// Every guessed value has a q, and nothing else does, so that a guess is known wherever it lands.
const valueOf = (...texts: string[]) =>
  fc
    .record({ text: fc.constantFrom(...texts), isGuess: fc.boolean() })
    .map(({ text, isGuess }) => ({
      value: isGuess ? text + (text === text.toUpperCase() ? 'Q' : 'q') : text,
      origin: isGuess ? ('model' as const) : undefined,
    }));
const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined, freq: 2 });
const form = fc.constantFrom('tavo', 'kelu', 'nira', 'bili', 'ŋaʔa', 'köye');

const morphOf = (forms: fc.Arbitrary<string>, boundary: Morph['boundary'], ...glosses: string[]) =>
  fc
    .tuple(forms, valueOf(...glosses), maybe(valueOf('n', 'v')), maybe(valueOf('perro', 'ir')))
    .map(([form, gloss, category, other]): Morph => ({
      form,
      boundary,
      gloss: gloss.value,
      origin: gloss.origin,
      ...(category && { partOfSpeech: category.value, partOfSpeechOrigin: category.origin }),
      ...(other && { lines: { gn: other } }),
      ...(boundary === '<>' && { infix: { offset: 1, glossFirst: true } }),
    }));
const stem = (boundary: Morph['boundary']) => morphOf(form, boundary, 'dog', 'come back', 'run');
const tail = fc.oneof(
  morphOf(fc.constantFrom('mi', 'ka'), '-', 'PL', 'PST.3SG'),
  morphOf(fc.constant('na'), '=', 'DEF'),
  stem('-'),
);

const aligned = fc
  .tuple(
    stem(''),
    maybe(morphOf(fc.constant('um'), '<>', 'AV')),
    fc.array(tail, { maxLength: 2 }),
    maybe(valueOf('the dogs', 'went')),
  )
  .map(([first, infix, rest, meaning]): Word => {
    const morphs = [first, ...(infix ? [infix] : []), ...rest];
    const host = infix ? `${first.form[0]}um${first.form.slice(1)}` : first.form;
    const isGuessed = morphs.every(({ origin }) => origin);
    return {
      form: host + rest.map((morph) => morph.form).join(''),
      morphs,
      ...(isGuessed && { origin: 'model' }),
      ...(meaning && { meaning: meaning.value, meaningOrigin: meaning.origin }),
    };
  });
const word = fc.oneof(
  { weight: 6, arbitrary: aligned },
  form.map((form): Word => ({ form, morphs: [{ form, boundary: '' }], gloss: 'good-PL' })),
  form.map((form): Word => ({ form, morphs: [] })),
);
const sentence = fc
  .tuple(aligned, fc.array(word, { maxLength: 4 }), fc.boolean())
  .map(([first, rest, isSpoken]): Sentence => ({
    text: [first, ...rest].map(({ form }) => form).join(' '),
    words: [first, ...rest],
    translation: 'The dogs came back to the house.',
    ...(isSpoken && { speaker: 'A', time: { start: 100, end: 900 } }),
  }));
const corpus = fc
  .array(sentence, { minLength: 1, maxLength: 3 })
  .map((sentences) =>
    sentences.map((own, i) =>
      own.time ? { ...own, time: { start: 1000 * i, end: 1000 * i + 900 } } : own,
    ),
  );

/** Each value with its word's place, under the name that a report gives its kind. */
function valuesOf(sentences: readonly Sentence[]) {
  const values: [kind: string, value: string][] = [];
  const add = (kind: string, place: string, value: unknown) => {
    if (value !== undefined) values.push([kind, `${place} ${String(value).replace(/[ _]/g, '.')}`]);
  };
  sentences.forEach(({ words, translation, speaker, time }, s) => {
    add('translations', `${s}`, translation);
    add('speakers', `${s}`, speaker);
    add('times', `${s}`, time?.end);
    words.forEach(({ morphs, gloss, meaning }, w) => {
      add('glosses', `${s}.${w}`, gloss ?? (morphs.map((own) => own.gloss).join('-') || undefined));
      add('word glosses', `${s}.${w}`, meaning);
      morphs.forEach(({ form, boundary, partOfSpeech, lines }, m) => {
        if (morphs.length > 1) add('morphs', `${s}.${w}.${m}`, boundary + form);
        add('parts of speech', `${s}.${w}.${m}`, partOfSpeech);
        add('"gn"', `${s}.${w}.${m}`, lines?.gn?.value);
      });
    });
  });
  return values;
}

const ALWAYS_HELD = ['translations', 'glosses', 'morphs'];

function expectSurvival(before: readonly Sentence[], after: readonly Sentence[], report: string) {
  const kept = new Set(valuesOf(after).map(String));
  const missing = valuesOf(before).filter((value) => !kept.has(String(value)));
  expect(missing.filter(([kind]) => ALWAYS_HELD.includes(kind) || !report.includes(kind))).toEqual(
    [],
  );
  const peoples = after.map(withoutGuesses).map(({ words }) => words);
  expect(JSON.stringify(peoples)).not.toMatch(/q/i);
  const segmenters = (sentences: readonly Sentence[]) =>
    sentences.map(({ words }) => words.map(({ origin, morphs }) => morphs.length > 1 && origin));
  expect(segmenters(after)).toEqual(segmenters(before));
}

describe.each(FORMATS)('from %s', (from) => {
  test('to every other format, each value survives or is reported, and no guess becomes a person’s', async () => {
    const report = ({ problems }: { problems: { message: string }[] }) =>
      JSON.stringify(problems).replaceAll('\\"', '"');
    await fc.assert(
      fc.asyncProperty(corpus, async (sentences) => {
        const first = await saveSentences(sentences, { to: from });
        const document = await openDocument(first.bytes);
        expectSurvival(sentences, document.sentences, report(first));
        for (const to of FORMATS.filter((other) => other !== from)) {
          const second = await saveDocument(document, document.sentences, { to });
          const read = await openDocument(second.bytes);
          expectSurvival(document.sentences, read.sentences, report(second));
        }
      }),
      { numRuns: 12, endOnFailure: true },
    );
  });
});
