// The pipeline of He et al. (2023) from separate libraries: augment, train, post-correct, score.
import { readFileSync } from 'node:fs';
import { augment } from '@glosskit/augment';
import { postCorrect } from '@glosskit/dict-postcorrect';
import { readDictionary } from '@glosskit/dict-postcorrect/node';
import { trainGlosser } from '@glosskit/glosser';
import { readDocument } from '@glosskit/igt-format/formats';
import { evaluateGlosses } from '@glosskit/metrics';

const read = (name) => readDocument(readFileSync(`fixtures/sample/${name}`, 'utf8')).sentences;
const [corpus, story, gold] = ['train.txt', 'new.txt', 'gold.txt'].map(read);

function report(name, predicted) {
  const { wordAccuracy } = evaluateGlosses(predicted, gold);
  console.log(`${name}: ${(100 * wordAccuracy).toFixed(1)}% of words right`);
}

// Augmenting seldom helps this glosser (see docs/data-tools.md), so measure it on your own corpus.
const artificial = [...augment(corpus, { factor: 1, seed: 1 })];
console.log(`${corpus.length} real and ${artificial.length} artificial sentences`);
const glosser = await trainGlosser([...corpus, ...artificial], { synthetic: true });

// The story has two stems that the corpus lacks. Without translations the model cannot guess them.
const untranslated = story.map(({ translation, ...sentence }) => sentence);
const glossed = await glosser.gloss(untranslated);
report('The model alone', glossed);

const dictionary = await readDictionary('word,definition\nüzüm,grape\nsepet,basket\n');
const { sentences, corrections } = postCorrect(glossed, dictionary, glosser);
for (const { before, after } of corrections) console.log(`Corrected ${before} to ${after}`);
report('With the dictionary', sentences);
