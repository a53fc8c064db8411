// A format of your own gets detection, limits and the checked write.
import { readFileSync } from 'node:fs';
import { trainGlosser } from '@glosskit/glosser';
import { applyGuessNote, formatTiers, guessNote, linesOf, parseTiers } from '@glosskit/igt-format';
import { createFormats } from '@glosskit/igt-format/formats';

const HEADER = '#bars';

/** One sentence a line: its text, morphs, glosses, translation and guess marks, between bars. */
const bars = {
  name: 'bars',
  extensions: ['.bars'],
  detect: (source) => source.startsWith(HEADER),
  read(source) {
    const sentences = [...linesOf(source)].slice(1).map(({ text: row, number }) => {
      const [text, segmentation, gloss, translation, guesses = ''] = row.split('|');
      const sentence = { ...parseTiers({ text, segmentation, gloss, translation }), line: number };
      applyGuessNote(sentence, guesses);
      return sentence;
    });
    return { sentences, problems: [] };
  },
  write(sentences) {
    const rows = sentences.map((sentence) => {
      const { text, segmentation, gloss, translation } = formatTiers(sentence);
      return [text, segmentation, gloss, translation, guessNote(sentence)].join('|');
    });
    return [HEADER, ...rows].join('\n');
  },
};

const { readDocument, writeDocument } = createFormats({ formats: [bars] });

const corpus = readDocument(readFileSync('fixtures/sample/train.txt', 'utf8'));
const glosser = await trainGlosser(corpus.sentences);

const document = readDocument(`${HEADER}\nEvlerde|||In the houses`);
const glossed = await glosser.gloss(document.sentences);
// This format has no place for a speaker, and the check says so.
glossed[0].speaker = 'A';
console.log(writeDocument(document, glossed, { onProblem: ({ message }) => console.log(message) }));
