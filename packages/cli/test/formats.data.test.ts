import { readFileSync } from 'node:fs';
import { trainGlosser } from '@glosskit/glosser';
import {
  countCorpus,
  covered,
  isGuessed,
  withoutGuesses,
  type Sentence,
} from '@glosskit/igt-format';
import { decodeText } from '@glosskit/igt-format/encoding';
import { readDocument, writeDocument } from '@glosskit/igt-format/node';
import { dataPath, dataTest } from '#test/data';

const FILES = [
  ...['apalai.flextext', 'kalamang.flextext', 'tuwari.xml', 'lingview-103.xml'].map(
    (name) => `flextext/${name}`,
  ),
  ...['kakabe.txt', 'tuwari.txt', 'pemon-toolbox.txt', 'pemon-shoebox-8bit.db', 'nafsan.txt'].map(
    (name) => `toolbox/${name}`,
  ),
  ...['arta-multicast', 'poio-turkish', 'komnzo', 'totoli'].map((name) => `eaf/${name}.eaf`),
  ...['lgr/examples', 'qiang/examples', 'kalamang/examples', 'arta/utterances'].map(
    (name) => `cldf/${name}.csv`,
  ),
];
/** A long file is worked on only this far, to keep the test quick. */
const MOST_SENTENCES = 30;

const glossesOf = ({ text, translation, words }: Sentence) => ({
  text,
  translation,
  glosses: words.flatMap(
    ({ morphs, gloss }) => gloss ?? morphs.flatMap((morph) => morph.gloss ?? []),
  ),
});

/** What must survive glossing: every word and number but the counter of ELAN's ids. */
function tokensOf(source: string) {
  const content = source.replace(/"lastUsedAnnotationId">\d+|\\t/g, ' ');
  return content.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

dataTest.each(FILES)(
  '%s: with a fifth of its glosses stripped, only the gaps are filled',
  async (file) => {
    const bytes = readFileSync(dataPath(`formats/${file}`));
    const original = readDocument(
      decodeText(bytes, file.endsWith('.db') ? 'windows-1252' : 'utf-8'),
    );
    let index = 0;
    const stripped = original.sentences.map((sentence, s) => {
      if (s >= MOST_SENTENCES) return sentence;
      const bare = covered(sentence).words;
      const words = sentence.words.map((word, i) =>
        index++ % 5 === 0 && word.gloss === undefined ? bare[i] : word,
      );
      return { ...sentence, words };
    });
    const document = readDocument(writeDocument(original, stripped));
    const before = countCorpus(document.sentences).glossedMorphs;
    expect(before).toBeLessThan(countCorpus(original.sentences).glossedMorphs);

    const part = document.sentences.slice(0, MOST_SENTENCES);
    const glossed = await (await trainGlosser(part)).gloss(part, { minConfidence: 0 });
    const written = writeDocument(document, [...glossed, ...document.sentences.slice(part.length)]);
    const { sentences, problems } = readDocument(written);

    expect(countCorpus(sentences).glossedMorphs).toBeGreaterThanOrEqual(
      countCorpus(original.sentences).glossedMorphs,
    );
    expect(sentences.flatMap(({ words }) => words).some(isGuessed)).toBe(true);
    expect(problems.length).toBeLessThanOrEqual(document.problems.length);
    expect(JSON.stringify(sentences.map(withoutGuesses).map(glossesOf))).toBe(
      JSON.stringify(document.sentences.map(glossesOf)),
    );
    const kept = tokensOf(document.source);
    let next = 0;
    for (const token of tokensOf(written)) if (token === kept[next]) next++;
    expect(kept.slice(next, next + 10)).toEqual([]);
  },
);
