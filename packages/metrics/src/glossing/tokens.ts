import {
  formatGloss,
  formatSegmentation,
  GAP,
  isPunctuation,
  matchKey,
  splitAtSpaces,
  UNKNOWN_GLOSS,
} from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';

/** A piece of a gloss line. */
export interface Token {
  gloss: string;
  /** What it glosses, where the tiers align well enough to tell. */
  form?: string;
  word?: Word;
  isPunctuation: boolean;
}

/** One sentence's tokens, which are compared by position. */
export interface TokenPair {
  predicted: Token[];
  gold: Token[];
}

/** `???` and `***` have no letters, but stand for words. */
export function isMark(text: string): boolean {
  return isPunctuation(text) && !text.includes(UNKNOWN_GLOSS) && !text.includes(GAP);
}

/** A word as its gloss sees it: segmented, if it is. */
export function analysedForm(word: Word): string {
  return matchKey(formatSegmentation(word.morphs) || word.form);
}

function looseToken(gloss: string): Token {
  return { gloss: matchKey(gloss), isPunctuation: isMark(gloss) };
}

/** The gloss line, split at spaces. Punctuation with no gloss takes no place in it. */
export function wordTokens({ words, unalignedGloss }: Sentence): Token[] {
  if (unalignedGloss !== undefined) return splitAtSpaces(unalignedGloss).map(looseToken);
  return words
    .map((word) => {
      const form = analysedForm(word);
      return { gloss: matchKey(formatGloss(word)), form, word, isPunctuation: isMark(form) };
    })
    .filter((token) => token.gloss !== GAP || !token.isPunctuation);
}

/** As `text.split('-')`, which is slow on short texts. */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (let end; (end = text.indexOf('-', start)) >= 0; start = end + 1)
    pieces.push(text.slice(start, end));
  pieces.push(text.slice(start));
  return pieces;
}

/** Splits one word's gloss at hyphens, keeping empty pieces, as the shared task does. */
export function splitToken({ gloss, form, word, isPunctuation }: Token): Token[] {
  const forms = word?.morphs.length ? piecesOf(form ?? '') : [];
  // An unglossed word holds a place for each of its morphs.
  const glosses = gloss === GAP && forms.length > 0 ? forms.map(() => GAP) : piecesOf(gloss);
  const aligned = forms.length === glosses.length;
  return glosses.map((piece, i) => ({
    gloss: piece,
    form: aligned ? forms[i] : undefined,
    isPunctuation,
  }));
}

/** Whether the gold says what belongs here. A gap in it is not scored. */
export function isScored(gold: Token): boolean {
  return !gold.gloss.includes(GAP);
}

export function isCorrect(predicted: Token | undefined, gold: Token): boolean {
  return predicted?.gloss === gold.gloss && gold.gloss !== '[UNK]';
}

/** Each scored gold token, with the prediction in its position. */
export function positions({ predicted, gold }: TokenPair): [Token | undefined, Token][] {
  const scored: [Token | undefined, Token][] = [];
  for (let i = 0; i < gold.length; i++)
    if (isScored(gold[i])) scored.push([predicted.at(i), gold[i]]);
  return scored;
}

export function mapPairs(
  pairs: readonly TokenPair[],
  change: (tokens: Token[]) => Token[],
): TokenPair[] {
  return pairs.map(({ predicted, gold }) => ({ predicted: change(predicted), gold: change(gold) }));
}
