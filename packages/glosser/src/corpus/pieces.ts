import { splitAtSpaces, type Sentence } from '@glosskit/igt-format';

const MOST_MORPHS = 200;
const LETTERS_PER_MORPH = 4;
const TRANSLATION_MARGIN = 12;

/**
 * Cuts a very long sentence between words, giving each piece its share of the translation. Every
 * morph is compared with every translation word, so this keeps the cost linear.
 */
export function piecesOf(sentence: Sentence): Sentence[] {
  const { words } = sentence;
  const cuts = [0];
  let size = 0;
  words.forEach(({ form, morphs }, i) => {
    const weight = morphs.length || Math.max(1, form.length / LETTERS_PER_MORPH);
    if (size > 0 && size + weight > MOST_MORPHS) {
      cuts.push(i);
      size = 0;
    }
    size += weight;
  });
  if (cuts.length === 1) return [sentence];

  const translation = splitAtSpaces(sentence.translation ?? '');
  const scale = translation.length / words.length;
  return cuts.map((start, i) => {
    const own = words.slice(start, cuts[i + 1]);
    const from = Math.max(0, start * scale - TRANSLATION_MARGIN);
    const to = (start + own.length) * scale + TRANSLATION_MARGIN;
    return {
      text: own.map(({ form }) => form).join(' '),
      translation: translation.slice(from, to).join(' '),
      languages: sentence.languages,
      words: own,
    };
  });
}
