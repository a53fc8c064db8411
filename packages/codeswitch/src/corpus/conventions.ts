import { UNMARKED, type Sentence, type Token } from '../model.js';

const isWord = ({ form }: Token): boolean => /\p{L}/u.test(form);
const hasLanguage = ({ language }: Token): boolean => language !== undefined;
/** A guess that a word is in the main language is a label that the file leaves out too. */
const showsLanguage = (token: Token): boolean => hasLanguage(token) && token.language !== UNMARKED;

/**
 * Spells out what an annotated CoNLL-U file leaves unsaid. Many treebanks put `Lang=` on foreign
 * words only; the others put it on every word, but perhaps not on punctuation.
 */
export function withImpliedLabels(sentences: readonly Sentence[]): Sentence[] {
  const marked = sentences.filter(({ tokens }) => tokens.some(showsLanguage));
  const complete = marked.filter(({ tokens }) => tokens.filter(isWord).every(showsLanguage));
  const marksForeignOnly = complete.length < marked.length / 2;
  return sentences.map((sentence) => {
    const isAnnotated = marksForeignOnly || sentence.tokens.some(hasLanguage);
    const tokens = sentence.tokens.map((token) => {
      const isImplied = marksForeignOnly || (isAnnotated && !isWord(token));
      const { language = isImplied ? UNMARKED : undefined } = token;
      return { ...token, language };
    });
    return { ...sentence, tokens };
  });
}
