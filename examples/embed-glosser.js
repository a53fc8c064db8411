// What an application does with the glosser: train, store the model, gloss, and take a correction.
// Only reading the file needs Node: the rest runs as it is in a browser or a Web Worker.
import { readFileSync } from 'node:fs';
import { loadGlosser, trainGlosser } from '@glosskit/glosser';
import { formatGloss, formatTiers, parseTiers } from '@glosskit/igt-format';
import { readDocument } from '@glosskit/igt-format/formats';

const corpus = readDocument(readFileSync('fixtures/sample/train.txt', 'utf8'));
const trained = await trainGlosser(corpus.sentences, { signal: AbortSignal.timeout(120_000) });

// The model is a Uint8Array, to keep in a file, a database or IndexedDB.
const glosser = loadGlosser(trained.save());

const [sentence] = await glosser.gloss([
  parseTiers({ text: 'Yolda komşumuzu gördük.', translation: 'On the road we saw our neighbour.' }),
]);
for (const word of sentence.words.filter(({ confidence }) => confidence !== undefined)) {
  console.log(word.form, formatGloss(word), word.confidence.toFixed(2));
}

// A correction applies at once, to other forms of the word too.
glosser.learn(parseTiers({ text: 'sepet', segmentation: 'sepet', gloss: 'basket' }));
const [next] = await glosser.gloss([parseTiers({ text: 'sepette', segmentation: 'sepet-DA' })]);
console.log('After the correction:', formatTiers(next).gloss);
