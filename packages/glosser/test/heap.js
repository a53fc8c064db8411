// Prints the heap in MB: with the model from standard input, after new words, after more, and without it.
import { readFileSync } from 'node:fs';
import { loadGlosser } from '@glosskit/glosser';

let serial = 1e6;
const newWord = () => (serial++).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);

function* newSentences(count) {
  for (let i = 0; i < count; i++) {
    const form = newWord();
    const translation = Array.from({ length: 12 }, newWord).join(' ');
    yield { text: form, translation, words: [{ form, morphs: [] }] };
  }
}

function heap() {
  globalThis.gc();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

async function measure(bytes) {
  const glosser = loadGlosser(bytes);
  const sizes = [heap()];
  for (const count of [500, 4000]) {
    for await (const sentence of glosser.glossStream(newSentences(count))) void sentence;
    sizes.push(heap());
  }
  return sizes;
}

const sizes = await measure(readFileSync(0));
setTimeout(() => console.log(JSON.stringify([...sizes, heap()])));
