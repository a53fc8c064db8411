import { trainGlosser as train } from '@glosskit/glosser';
import { englishWords } from '@glosskit/glosser/english-words';

/** Trains as the command and the page do. */
export const trainGlosser: typeof train = (sentences, options) =>
  train(sentences, { englishWords, ...options });
