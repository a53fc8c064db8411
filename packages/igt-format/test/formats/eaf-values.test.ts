import type { Problem } from '@glosskit/core';
import { parseWord, withoutGuesses, type Sentence, type Word } from '@glosskit/igt-format';
import { eaf } from '@glosskit/igt-format/eaf';
import { childNamed, childrenNamed, parseXml } from '@glosskit/igt-format/xml';
import { readFixture } from '#test/data';
import { eafOf, ONE, PARTS, top } from './eaf-support.js';
import { fillGaps, guess, mapWords, rewrite, summary, summaryOf } from './support.js';

const fixture = (name: string) => readFixture(`formats/elan/${name}.eaf`);
const story = readFixture('formats/story.eaf');
const read = (source: string) => eaf.read(source).sentences;
const model = 'model' as const;

const WORDS: Record<string, [string, string]> = {
  köyde: ['köy-DA', 'village-LOC'],
  gidiyoruz: ['git-Iyor-Iz', 'go-PROG-1PL'],
  kalktık: ['kalk-DI-k', 'rise-PST-1PL'],
  sabah: ['sabah', 'morning'],
};
const gloss = (sentences: Sentence[]) =>
  mapWords(sentences, ({ form }) => guess(form, ...WORDS[form]));
const FIRST = 'köy/village? DA/LOC? | git/go? Iyor/PROG? Iz/1PL? | kalk/rise? DI/PST? k/1PL?';

/** A tier's annotations as ELAN's loader sees them: by the places and times of their slots. */
function spansOn(source: string, id: string) {
  const root = parseXml(source);
  const slots = childrenNamed(childNamed(root, 'TIME_ORDER'), 'TIME_SLOT').map(
    (slot) => slot.attributes,
  );
  const tier = root.children.find(({ attributes }) => attributes.TIER_ID === id);
  return childrenNamed(tier, 'ANNOTATION').map(({ children: [{ attributes }] }) => {
    const places = [attributes.TIME_SLOT_REF1, attributes.TIME_SLOT_REF2].map((ref) =>
      slots.findIndex(({ TIME_SLOT_ID }) => TIME_SLOT_ID === ref),
    );
    return { places, times: places.map((place) => slots[place].TIME_VALUE) };
  });
}

test('nested time subdivisions get their slots in order', () => {
  const glossed = rewrite(fixture('nested-time-subdivision'), gloss);
  expect(summaryOf(glossed)[0]).toBe(FIRST);
  const placesOn = (id: string) => spansOn(glossed, id).map(({ places }) => places.join('-'));
  expect(placesOn('words').slice(0, 3)).toEqual(['0-2', '2-5', '5-8']);
  expect(placesOn('mb').slice(0, 8)).toEqual([0, 1, 2, 3, 4, 5, 6, 7].map((i) => `${i}-${i + 1}`));
});

test('each included annotation gets two timed slots of its own', () => {
  const glossed = rewrite(fixture('included-in-empty'), gloss);
  expect(summaryOf(glossed)[0]).toBe(FIRST);
  const [words, sentences] = [spansOn(glossed, 'words'), spansOn(glossed, 'tx')];
  expect(words.map(({ times }) => times.join('-'))).toEqual([
    '0-1000',
    '1000-2000',
    '2000-3000',
    '4000-5000',
    '5000-6000',
  ]);
  expect(new Set([...words, ...sentences].flatMap(({ places }) => places)).size).toBe(14);
});

test('values are linked to a controlled vocabulary, and the others reported', () => {
  const [source, problems] = [fixture('vocabulary'), [] as Problem[]];
  const glossed = eaf.update(source, gloss(read(source)), {
    onProblem: (problem) => problems.push(problem),
  });
  expect(
    [...glossed.matchAll(/CVE_REF="(\w+)">\s*<ANNOTATION_VALUE>(.*?)</g)].map(
      ([, ...found]) => found,
    ),
  ).toEqual([
    ['c0', 'village'],
    ['c1', '-LOC'],
  ]);
  expect(problems).toMatchObject([
    { code: 'outside-vocabulary', message: expect.stringContaining('"ge"') },
  ]);
});

test('a new file holds every value', () => {
  const bought = parseWord('bumili', 'b<um>ili=ka', '<AV>buy=2SG');
  Object.assign(bought.morphs[0], {
    partOfSpeech: 'v',
    lexeme: { citationForm: 'bili', homograph: '2', category: 'v' },
    lines: { gn: { value: 'beli', origin: model } },
  });
  const words: Word[] = [
    {
      ...bought,
      partOfSpeech: 'v',
      meaning: 'you bought',
      meaningOrigin: model,
      lines: { ge: { value: 'x' } },
    },
    parseWord('evler', 'ev-ler', 'houses'),
    parseWord('sulat', undefined, 'write'),
  ];
  const languages = { text: 'tl', gloss: 'fr', translation: 'id' };
  const sentences: Sentence[] = [
    {
      text: 'bumili evler sulat',
      words,
      translation: 'Beli.',
      speaker: 'Ana',
      time: { start: 10, end: 900 },
      languages,
      synthetic: true,
    },
    {
      text: 'a',
      words: [{ form: 'a', morphs: [] }],
      unalignedGloss: 'one two',
      speaker: 'Bo',
      time: { start: 500, end: 700 },
      ungrammatical: true,
    },
  ];
  expect(read(eaf.write(sentences))).toMatchObject(sentences);
  expect(read(eaf.write([{ text: 'a', words: [] }]))[0].time).toBeUndefined();
});

test("a model's other lines go to their tiers or to new ones, and come off again", () => {
  const filled = rewrite(story, (sentences) =>
    mapWords(fillGaps(sentences), (word) => ({
      ...word,
      morphs: word.morphs.map((morph) => ({
        ...morph,
        partOfSpeech: 'x',
        partOfSpeechOrigin: model,
        lines: morph.lines ?? { gn: { value: 'neu', origin: model } },
      })),
    })),
  );
  expect(filled.match(/TIER_ID="(gn|ps)[^"]*/g)?.sort()).toEqual(
    ['gn@A', 'gn@B', 'ps@A', 'ps@B'].map((id) => `TIER_ID="${id}`),
  );
  const values = (sentences: Sentence[]) => sentences.map(({ words }) => words);
  const stripped = rewrite(filled, (sentences) => sentences.map(withoutGuesses));
  expect(values(read(filled).map(withoutGuesses))).toEqual(values(read(story)));
  expect(values(read(stripped))).toEqual(values(read(story)));
});

test('words that have only other lines get only those tiers', () => {
  const tagged = rewrite(fixture('posts'), (sentences) =>
    mapWords(sentences, (word) => ({
      ...word,
      lines: { language: { value: word.form.length > 3 ? 'gn' : 'es', origin: model } },
    })),
  );
  expect([...tagged.matchAll(/TIER_ID="(.*?)"/g)].map(([, id]) => id).slice(4)).toEqual([
    'word',
    'language',
    'guess',
  ]);
  expect(read(tagged)[0].words[0]).toEqual({
    form: 'Che',
    morphs: [],
    lines: { language: { value: 'es', origin: model } },
  });
});

test('an edited guess is a person’s, and a note beside a mark stays', () => {
  const glossed = rewrite(story, fillGaps);
  expect(summaryOf(glossed.replace('>cat<', '>kitten<'))[1]).toBe(
    'kedi/kitten ler/PL | gel/come? di/PST?',
  );
  const noted = glossed.replace('>all#', '>ask Ana all#');
  expect(summaryOf(noted)).toEqual(summaryOf(glossed));
  expect(rewrite(noted, (sentences) => sentences.map(withoutGuesses))).toContain('>ask Ana<');
});

test("a person's tier called guess is not taken, whatever it says", () => {
  const source = eafOf(
    top('tx'),
    ['words', 'tx', PARTS, ['evler', 'yandı']],
    ['mb', 'words', PARTS, ['ev', '-ler']],
    ['guess', 'words', ONE, ['all']],
  );
  expect(read(source)[0].words[0].origin).toBeUndefined();
  expect(rewrite(source, fillGaps)).toContain('>all<');
});

test('marks of version 1 open with the same guesses', () => {
  expect(summary(read(fixture('marks-v1')))).toEqual([
    'ev/house ler/PL | yan/burn? dı/PST',
    'kedi/cat? ler/PL? | gel/come? di/PST?',
    'ev/house? ler/PL?',
  ]);
  expect(summary(read(fixture('marks-v1')).map(withoutGuesses))).toEqual(summaryOf(story));
});

test.each(['two-roots', 'top-translation', 'included-in', 'gloss-beside-morph'])(
  'a changed translation and analysis are written into %s',
  (name) => {
    const changed = rewrite(fixture(name), (sentences) => [
      { ...sentences[0], translation: undefined },
      {
        ...sentences[1],
        translation: 'They sang.',
        words: sentences[1].words.with(1, guess(sentences[1].words[1].form, 'pa-su', 'say-FUT')),
      },
    ]);
    expect(read(changed).map(({ translation }) => translation)).toEqual([undefined, 'They sang.']);
    expect(summaryOf(changed)[1]).toMatch(/ \| pa\/say\? su\/FUT\?$/);
  },
);

test('annotations are read and placed alike, however their XML is spelt', () => {
  const unusual = (source: string) => source.replaceAll('<ANNOTATION>', '<ANNOTATION >');
  const source = story
    .replace('</ANNOTATION>', '</ANNOTATION><!-- </ANNOTATION> -->')
    .replaceAll('\n', '\r\n');
  expect(read(unusual(source))).toEqual(read(source));
  expect(unusual(rewrite(unusual(source), fillGaps))).toBe(unusual(rewrite(source, fillGaps)));
  const lineOfFault = (own: string) =>
    eaf.read(own.replace('ANNOTATION_REF="a8"', 'ANNOTATION_REF="a99"')).problems[0].line;
  expect(lineOfFault(unusual(source))).toBe(lineOfFault(source));
});

test('a spelling that only the word tier had survives a new segmentation', () => {
  const source = eafOf(
    top('tx', 'öyle'),
    ['words', 'tx', PARTS, ['ev-ler', 'yan-dı']],
    ['gloss', 'words', ONE, ['house-PL']],
  );
  const changed = rewrite(source, (sentences) =>
    mapWords(sentences, (word, i) => (i === 1 ? guess(word.form, 'yak-DI', 'burn-PST') : word)),
  );
  expect(read(changed)[0].words[1]).toMatchObject({
    form: 'yandı',
    morphs: [{ form: 'yak' }, { form: 'DI' }],
  });
});
