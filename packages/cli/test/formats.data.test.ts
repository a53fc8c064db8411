import { readdirSync } from 'node:fs';
import { trainGlosser } from '@glosskit/glosser';
import { isGuessed, isPunctuation, withoutGuesses, type Sentence } from '@glosskit/igt-format';
import { openDocument, openFile, saveDocument } from '@glosskit/igt-format/node';
import { dataPath, dataTest } from '#test/data';

const inFolder = (folder: string, pattern = /^(?!SOURCE)/) =>
  (process.env.GLOSSKIT_DATA ? readdirSync(dataPath(`formats/${folder}`)) : ['none'])
    .filter((name) => name === 'none' || pattern.test(name))
    .map((name) => `${folder}/${name}`);

/** These have no analysis to train on. */
const UNGLOSSED = /unglossed|poio-example|kpv_|qfn_/;
const FILES = [
  ...['flextext', 'toolbox', 'eaf', 'cldf'].flatMap((folder) => inFolder(folder)),
  ...inFolder('conllu', /\.conllu$/),
  'xlsx/ditransitives.xlsx',
].filter((file) => !UNGLOSSED.test(file));

/** What a person gave, word by word. A glosser may set punctuation apart. */
const peoplesValues = (sentences: readonly Sentence[]) =>
  sentences.map(withoutGuesses).map(({ words, line, provisionalWords, languages, ...facts }) => ({
    ...facts,
    words: words.filter(({ form }) => !isPunctuation(form)).map(({ form, ...values }) => values),
  }));

const guessesOf = (sentences: readonly Sentence[]) =>
  sentences.map(({ words }) =>
    words
      .filter(({ form }) => !isPunctuation(form))
      .map((word) =>
        [word, ...word.morphs].some(({ origin }) => origin === 'model')
          ? word.morphs
              .map(({ gloss = '' }) => gloss.normalize().replace(/[\s._-]+/g, '.'))
              .join('.')
          : '',
      ),
  );

dataTest.each(FILES)(
  '%s: with a fifth of its analyses stripped, only the gaps are filled',
  async (file) => {
    const encoding = file.endsWith('.db') ? 'windows-1252' : undefined;
    const original = await openFile(dataPath(`formats/${file}`), { encoding });
    const rewrite = async (document: typeof original, sentences: readonly Sentence[]) => {
      const { bytes, problems } = await saveDocument(document, sentences);
      expect(problems.filter(({ code }) => code === 'not-written')).toEqual([]);
      return { ...document, ...(await openDocument(bytes, document.options)), saved: bytes };
    };
    let index = 0;
    // An analysis cannot be taken off a line that does not line up with its morphs.
    const drifted = new Set(
      original.problems
        .filter(({ code }) => code === 'misaligned-line')
        .map(({ line = 0 }) => original.sentences.findLast((own) => (own.line ?? 0) <= line)),
    );
    const stripped = original.sentences.map((sentence) => ({
      ...sentence,
      words: sentence.words.map((word) => {
        const isAligned =
          !drifted.has(sentence) &&
          sentence.unalignedGloss === undefined &&
          word.gloss === undefined;
        const isStripped = isAligned && !isPunctuation(word.form) && index++ % 5 === 0;
        return isStripped ? { ...word, morphs: [] } : word;
      }),
    }));
    const document = await rewrite(original, stripped);
    const glosser = await trainGlosser(document.sentences);
    const glossed = await glosser.gloss(document.sentences, { minConfidence: 0, alternatives: 0 });
    const result = await rewrite(document, glossed);

    expect(result.sentences.flatMap(({ words }) => words).some(isGuessed)).toBe(true);
    const expectEach = <T>(got: T[], wanted: T[]) => {
      expect(got).toHaveLength(wanted.length);
      got.forEach((own, i) => expect(own).toEqual(wanted[i]));
    };
    expectEach(peoplesValues(result.sentences), peoplesValues(document.sentences));
    expectEach(guessesOf(result.sentences), guessesOf(glossed));
    const again = await rewrite(
      result,
      await glosser.gloss(result.sentences, { minConfidence: 0 }),
    );
    expect(Buffer.from(again.saved).equals(result.saved)).toBe(true);
  },
  // The workbook has 2,000 examples from dozens of languages.
  360_000,
);
