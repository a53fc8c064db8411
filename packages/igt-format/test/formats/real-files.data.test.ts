import { readdirSync, readFileSync } from 'node:fs';
import {
  countCorpus,
  isGuessed,
  withoutGuesses,
  type Morph,
  type Sentence,
} from '@glosskit/igt-format';
import { decodeText, encodeText } from '@glosskit/igt-format/encoding';
import { readDocument, writeDocument } from '@glosskit/igt-format/node';
import { dataPath, dataTest } from '#test/data';
import { approveAll, guess, mapWords, rewrite, summary, summaryOf } from './support.js';

// Sentences, words, morphs and glossed morphs. Where these differ from a count of the file's
// tokens, the comment says why.
const FILES: Record<string, number[]> = {
  'flextext/apalai.flextext': [61, 404, 533, 532],
  'flextext/kalamang.flextext': [108, 586, 667, 652],
  'flextext/tuwari.xml': [15, 125, 212, 206],
  'flextext/lingview-103.xml': [8, 83, 115, 112],
  'flextext/sil-unglossed.flextext': [1, 3, 0, 0],
  'toolbox/kakabe.txt': [551, 7410],
  // 59 tokens, of which one is a bare hyphen.
  'toolbox/tuwari.txt': [7, 33, 58, 58],
  'toolbox/pemon-toolbox.txt': [2, 27, 37, 37],
  'toolbox/pemon-shoebox-8bit.db': [7, 39, 55, 55],
  // 51 tokens, of which three hold two morphs.
  'toolbox/nafsan.txt': [3, 33, 54, 54],
  'eaf/arta-multicast.eaf': [21, 262],
  // 97 word annotations, and 12 words of a speaker who has no word tier.
  'eaf/poio-example.eaf': [22, 109, 0, 0],
  'eaf/poio-turkish.eaf': [9, 60, 126, 126],
  'eaf/komnzo.eaf': [6, 19, 25, 25],
  // 510 morph annotations, of which nine are `***` and four have no gloss.
  'eaf/totoli.eaf': [82, 352, 501, 497],
  'eaf/komi-unglossed.eaf': [23, 279, 0, 0],
  'cldf/lgr/examples.csv': [35, 74],
  'cldf/qiang/examples.csv': [1276, 3954],
  'cldf/kalamang/examples.csv': [1763],
  'cldf/arta/utterances.csv': [815, 7202],
  'conllu/bej-shelter.conllu': [35, 522],
};

const encodingOf = (file: string) => (file.endsWith('.db') ? 'windows-1252' : 'utf-8');
const bytesOf = (file: string) => readFileSync(dataPath(`formats/${file}`));
const sourceOf = (file: string) => decodeText(bytesOf(file), encodingOf(file));

/** Words in sentences that align, apart from the one that is analysed with its neighbour. */
function changeEveryFifth(
  sentences: Sentence[],
  change: Parameters<typeof mapWords>[1],
  problemLines: number[],
) {
  let index = 0;
  return sentences.map((sentence, i) => {
    const end = sentences[i + 1]?.line ?? Infinity;
    if (problemLines.some((line) => line >= (sentence.line ?? 0) && line < end)) return sentence;
    return mapWords([sentence], (word) =>
      /\p{L}/u.test(word.form) && index++ % 5 === 0 ? change(word, index) : word,
    )[0];
  });
}

dataTest('every file is listed', () => {
  for (const folder of ['flextext', 'toolbox', 'eaf']) {
    const names = readdirSync(dataPath(`formats/${folder}`)).filter((name) => name !== 'SOURCE.md');
    expect(Object.keys(FILES)).toEqual(
      expect.arrayContaining(names.map((name) => `${folder}/${name}`)),
    );
  }
});

dataTest.each(Object.entries(FILES))(
  '%s has its counts, and writes back byte for byte',
  (file, counts) => {
    const document = readDocument(sourceOf(file));
    expect(document.format).toBe(file.split('/')[0]);
    expect(Object.values(countCorpus(document.sentences)).slice(0, counts.length)).toEqual(counts);
    const bytes = encodeText(writeDocument(document, document.sentences), encodingOf(file));
    expect(bytesOf(file).equals(bytes)).toBe(true);
  },
);

dataTest.each(Object.keys(FILES))(
  '%s takes new glosses, new segmentations and approval',
  (file) => {
    const source = sourceOf(file);
    const document = readDocument(source);
    const lines = document.problems.map((problem) => problem.line ?? 0);
    const changed = changeEveryFifth(
      document.sentences,
      (word, i) => {
        if (word.morphs.length === 0 || i % 2)
          return guess(word.form, `${word.form.replace(/[^\p{L}\p{M}]/gu, '')}-ka`, 'thing-PL');
        const morphs = word.morphs.map((morph, m): Morph =>
          m === 0 ? { ...morph, gloss: 'a.longer.gloss', origin: 'model' } : morph,
        );
        return { ...word, morphs };
      },
      lines,
    );
    const written = writeDocument(document, changed);
    const read = readDocument(written).sentences;
    const guesses = (sentences: Sentence[]) =>
      sentences.flatMap(({ words }) => words).filter(isGuessed).length;
    expect(guesses(read)).toBe(guesses(changed));
    expect(guesses(read.map(withoutGuesses))).toBe(0);
    // A table that has only text so far reads each plain word of a new analysis as one morph.
    const analysed = (sentences: Sentence[]) =>
      summary(sentences).map((line) => line.split(' | ').filter((word) => word.includes('/')));
    expect(analysed(read)).toEqual(analysed(changed));
    expect(summaryOf(rewrite(written, approveAll))).toEqual(summary(approveAll(read)));
  },
);
