import { canEncode } from '../encoding/index.js';
import type { Sentence, Word } from '../model.js';
import { copyWord, otherValues, type Value } from '../values.js';

/** A guess on a further line, such as one in IPA, is left out where it would cost the whole file. */
export function withoutUnencodableExtras(
  sentences: readonly Sentence[],
  encoding = 'utf-8',
): readonly Sentence[] {
  if (encoding.startsWith('utf-')) return sentences;
  const isUnfit = ({ origin, text }: Value): boolean =>
    origin === 'model' && !canEncode(text, encoding);
  const fitted = (word: Word): Word => {
    const copy = copyWord(word);
    for (const value of otherValues(copy).filter(isUnfit)) value.remove();
    return copy;
  };
  return sentences.map((sentence) => ({ ...sentence, words: sentence.words.map(fitted) }));
}
