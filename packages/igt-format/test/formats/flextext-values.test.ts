import { parseWord, withoutGuesses, type Sentence, type Word } from '@glosskit/igt-format';
import { flextext } from '@glosskit/igt-format/flextext';
import { lift } from '@glosskit/igt-format/lift';
import { parseXml, type XmlElement } from '@glosskit/igt-format/xml';
import { readFixture } from '#test/data';
import { approveAll, fillGaps, guess, lostLines, mapWords, summary } from './support.js';

const story = readFixture('formats/story.flextext');
const read = (source: string) => flextext.read(source).sentences;
const revise = (source: string, change: (word: Word, index: number) => Word, options = {}) =>
  flextext.update(source, mapWords(read(source), change), options);
const sentenceOf = (...words: Word[]): Sentence => ({
  text: words.map(({ form }) => form).join(' '),
  words,
});
const model = 'model' as const;
const [houses] = read(story)[0].words;

function elementsNamed(source: string, name: string) {
  const found: XmlElement[] = [];
  parseXml(source, { take: (element) => element.name === name && found.push(element) < 0 });
  return found;
}
const itemsIn = ({ children }: XmlElement) =>
  Object.fromEntries(children.map(({ attributes, text }) => [attributes.type ?? '', text]));

test('an inflected variant has its whole gloss, and is written back in parts', () => {
  const sentences = read(readFixture('formats/flex/glsappend.flextext'));
  expect(summary(sentences)).toEqual(['kalu/run.PST | kel/run']);
  const [morph] = elementsNamed(flextext.write(sentences), 'morph');
  expect(itemsIn(morph)).toMatchObject({ cf: 'kel', gls: 'run', glsAppend: '.PST' });
});

test('a new file holds every value, and invents none', () => {
  const bought = parseWord('bumilí', 'b<um>ili=ka', '<AV>buy=2SG');
  bought.morphs[0].partOfSpeech = 'v';
  bought.morphs[0].lines = { gn: { value: 'beli' }, 'gls-es': { value: 'comprar' } };
  const sentence: Sentence = {
    ...sentenceOf(
      { ...bought, partOfSpeech: 'v', meaning: 'you bought', lines: { gls: { value: 'x' } } },
      parseWord('iyiler', 'iyiler', 'good-PL'),
      parseWord('sulat', undefined, 'write'),
      parseWord('susulat', 'su~sulat', 'IPFV~write'),
    ),
    speaker: 'Ana',
    time: { start: 10, end: 900 },
    languages: { text: 'tl', gloss: 'fr', translation: 'id' },
    translation: 'Kamu beli.',
    synthetic: true,
    ungrammatical: true,
    metadata: { title: 'Pasar' },
  };
  const unaligned = { ...sentenceOf({ form: 'a', morphs: [] }), unalignedGloss: 'one two' };
  const [first, second] = read(flextext.write([sentence, unaligned]));
  expect(first).toMatchObject(sentence);
  expect(second).toMatchObject(unaligned);
  expect(first.words.map(({ meaning }) => meaning)).toEqual(['you bought', ...Array(3)]);
  expect(JSON.stringify(first)).not.toContain('citationForm');
});

test('an infix is placed by the spelling, before or after its host', () => {
  const morphs = [
    '<morph type="infix"><item type="txt">-um-</item></morph>',
    '<morph><item type="txt">bili</item></morph>',
  ];
  for (const list of [morphs, morphs.toReversed()]) {
    const word = `<word><item type="txt">Bumili</item><morphemes>${list.join('')}</morphemes></word>`;
    const source = `<document><phrases><phrase><words>${word}</words></phrase></phrases></document>`;
    expect(read(source)[0].words[0]).toMatchObject(parseWord('Bumili', 'b<um>ili'));
    const longer = revise(source, () => parseWord('Bumili', 'b<um>ili-n', '<AV>buy-LNK'));
    expect(summary(read(longer))).toEqual(['bili/buy um/AV n/LNK']);
  }
});

test('no language is assumed', () => {
  const source = readFixture('formats/flex/language-new.flextext');
  expect(read(source)[0].languages).toEqual({ text: 'qaa' });
  const glossed = mapWords(read(source), ({ form }) => guess(form, form, 'niño'));
  const spanish = glossed.map((sentence) => ({ ...sentence, languages: { gloss: 'es' } }));
  expect(flextext.update(source, spanish)).toContain('<item type="gls" lang="es"');
  expect(lift.write(spanish)).toContain('<gloss lang="es">');
  expect(flextext.update(source, glossed) + flextext.write(glossed)).not.toContain('"en"');
});

test("a model's values on a person's word are hidden from FLEx, and come off again", () => {
  const glossed = revise(story, (word) => {
    if (word.form !== 'yandı') return word;
    const [stem, suffix] = word.morphs;
    const morphs = [
      { ...stem, lines: { 'gls-de': { value: 'brennen', origin: model } } },
      { ...suffix, lexeme: { citationForm: '-DI' }, lexemeOrigin: model },
    ];
    return { ...word, morphs, partOfSpeech: 'v', partOfSpeechOrigin: model };
  });
  expect(glossed).toMatch(/type="guess-pos"/);
  expect(glossed).toMatch(/type="guess-cf".*-DI</);
  expect(glossed.indexOf('brennen')).toBeLessThan(glossed.indexOf('burn down'));
  expect(read(glossed)[0].words[1]).toMatchObject({
    partOfSpeechOrigin: model,
    morphs: [{ lines: { 'gls-de': { origin: model } } }, { lexemeOrigin: model }],
  });
  expect(flextext.update(glossed, read(glossed).map(withoutGuesses))).toBe(story);
  expect(flextext.update(glossed, approveAll(read(glossed)))).toMatch(/type="pos" lang="en">v</);
});

test('a guess that a person has edited is theirs, in whichever language it is read', () => {
  const glossed = flextext.update(story, fillGaps(read(story)));
  expect(summary(read(glossed.replace('>cat<', '>kitten<')))[2]).toBe(
    'kedi/kitten ler/PL | gel/come? di/PST? | (.)',
  );
  expect(flextext.read(glossed, { glossLanguage: 'de' }).sentences[2].words[0].origin).toBe(model);
});

test('marks of version 1 open with the same guesses', () => {
  const sentences = read(readFixture('formats/flex/marks-v1.flextext'));
  expect(summary(sentences)).toEqual([
    'ev/house ler/PL | yan/burn down dı/PST? | (.)',
    'ev/house? ler/PL? | (!)',
    'kedi/cat? ler/PL? | gel/come? di/PST? | (.)',
  ]);
  expect(sentences.map(withoutGuesses)[1].words[0]).toEqual({ form: 'Evler', morphs: [] });
  expect(sentences[2].words[1].meaning).toBeUndefined();
});

describe("FLEx's importer", () => {
  const source = readFixture('formats/flex/import-new.flextext');
  const known = read(readFixture('formats/flex/import-train.flextext'))[0].words;
  const recall = (word: Word): Word => {
    const morphs = known.find(({ form }) => form === word.form)?.morphs ?? [];
    const origins = { origin: model, lexemeOrigin: model, partOfSpeechOrigin: model };
    const guessed = morphs.map((morph) => ({ ...morph, ...origins }));
    return morphs.length > 0 ? { ...word, morphs: guessed, origin: model, confidence: 1 } : word;
  };

  test("finds no guessed morphemes beside a person's word gloss, which it would drop", () => {
    const glossed = revise(source, recall);
    const [village, houses] = elementsNamed(glossed, 'word');
    expect(village.children.map(({ name }) => name)).toContain('morphemes');
    expect(houses.children.map(({ name }) => name)).not.toContain('morphemes');
    expect(itemsIn(houses)).toMatchObject({ gls: 'MY WORD GLOSS', pos: 'n' });
    expect(summary(read(glossed))).toEqual(['köy/village? de/too? | ev/house? ler/PL? | (atler)']);
    expect(flextext.update(glossed, read(glossed).map(withoutGuesses))).toBe(source);
  });

  test.each([
    ['importable', () => revise(source, recall, { importable: 0.9 })],
    [
      'approved',
      () => flextext.update(revise(source, recall), approveAll(read(revise(source, recall)))),
    ],
  ])('links every %s morph, and does not skip its word', (_, write) => {
    const morphs = elementsNamed(write(), 'morph');
    expect(morphs.map(({ attributes }) => attributes.type)).toEqual([
      'stem',
      'enclitic',
      'stem',
      'suffix',
    ]);
    expect(morphs.slice(0, 2).map(itemsIn)).toEqual([
      { txt: 'ko\u0308y', cf: 'ko\u0308y', gls: 'village', msa: 'n' },
      { txt: '=de', cf: '=de', gls: 'too', msa: 'n' },
    ]);
    const words = elementsNamed(write(), 'word');
    expect(words.map(({ attributes }) => 'guid' in attributes)).toEqual([false, false, true]);
    expect(words.map((word) => itemsIn(word).gls)).toEqual([
      'village=too',
      'MY WORD GLOSS',
      undefined,
    ]);
    expect(write()).not.toContain('guess');
  });
});

test('LIFT has no entry that the text links to or the lexicon has', () => {
  const sentences = [
    ...read(story),
    sentenceOf(guess('evlerki', 'ev-ler-ki', 'home-PL-REL'), guess('kedi', 'kedi', 'cat')),
  ];
  const ids = (options = {}) =>
    [...lift.write(sentences, options).matchAll(/id="(.*?)"/g)].map(([, id]) => id);
  expect(ids()).toEqual(['ki_suffix', 'kedi_stem']);
  const lexicon = [
    { forms: ['kedi'], glosses: ['feline'] },
    { forms: ['ki'], glosses: [], morphType: 'prefix' },
  ];
  expect(ids({ lexicon })).toEqual(['ki_suffix']);
});

test('a changed text, spelling and translation are written', () => {
  const sentences = read(story).slice();
  sentences[1] = {
    ...sentenceOf({ form: 'Atlar', morphs: [] }, sentences[1].words[1]),
    translation: 'Horses!',
  };
  sentences[0].translation = 'They burnt.';
  expect(read(flextext.update(story, sentences))).toMatchObject([
    { translation: 'They burnt.' },
    { text: 'Atlar !', translation: 'Horses!', words: [{ form: 'Atlar' }, {}] },
    {},
  ]);
});

test('languages that first appear late in a long file are still chosen', () => {
  const [bare, glossed] = [
    sentenceOf({ form: 'ev', morphs: [] }),
    sentenceOf(parseWord('ev', 'ev', 'Haus')),
  ];
  const source = flextext.write([...Array<Sentence>(300).fill(bare), glossed], {
    glossLanguage: 'de',
  });
  expect(summary(read(source)).at(-1)).toBe('ev/Haus');
  expect(revise(source, (word) => word)).toBe(source);
});

test('repeated words share nothing, and keep the lines and places of what follows', () => {
  const source = flextext
    .write(Array<Sentence>(3).fill(sentenceOf(houses, houses)))
    .replaceAll('\n', '\r\n');
  const lines = source.split('\n').flatMap((line, i) => (line.includes('<phrase>') ? i + 1 : []));
  const sentences = read(source);
  expect(sentences.map(({ line }) => line)).toEqual(lines);
  expect(sentences[0].words[0].morphs[0].lexeme).not.toBe(sentences[2].words[1].morphs[0].lexeme);
  const changed = revise(source, (word, i) =>
    i === 4 ? guess(word.form, 'evler', 'marry') : word,
  );
  expect(summary(read(changed))[2]).toBe('evler/marry? | ev/house ler/PL');
  const commented = source.replace(
    '<words>',
    '<!-- <words><word></word> --><words><word /><!-- </word> -->',
  );
  expect(summary(read(commented))[0]).toBe('() | ev/house ler/PL | ev/house ler/PL');
});

test("a guessed link leaves a person's gloss and category as they were", () => {
  const source = story.replace(/.*-lAr.*\n/, '');
  const lexeme = { citationForm: '=lAr', morphType: 'enclitic', gloss: '=PL', category: 'prt' };
  const linked = revise(source, (word, i) =>
    i === 0
      ? { ...word, morphs: word.morphs.with(1, { ...word.morphs[1], lexeme, lexemeOrigin: model }) }
      : word,
  );
  expect(lostLines(source, linked)).toEqual([]);
  expect(read(linked)[0].words[0].morphs[1]).toMatchObject({
    lexeme: { citationForm: '=lAr' },
    lexemeOrigin: model,
  });
});
