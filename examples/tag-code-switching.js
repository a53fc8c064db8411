// Trains a tagger on Guarani mixed with Spanish, scores it, and tags a new sentence.
import { readFileSync } from 'node:fs';
import {
  evaluate,
  formatBrackets,
  readLabelledCorpus,
  tokenize,
  trainTagger,
  withoutLabels,
} from '@glosskit/codeswitch';

const read = (name) =>
  readLabelledCorpus(readFileSync(`fixtures/codeswitch/${name}`, 'utf8')).sentences;

const tagger = await trainTagger(read('train.txt'));

// Tagging keeps the labels that a sentence has, so take them off first.
const gold = read('dev-gold.txt');
const scores = evaluate(await tagger.tag(gold.map(withoutLabels)), gold);
console.log('Language ID F1:', scores.languageId.f1.toFixed(2));

const [tagged] = await tagger.tag([tokenize('Che aha Luque-pe, no tengo tiempo.')]);
console.log(formatBrackets(tagged));
