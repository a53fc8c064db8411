import type { Problem } from '@glosskit/core';
import { isPunctuation, splitAtSpaces } from './labels.js';
import {
  formatGloss,
  formatLabels,
  formatSegmentation,
  GAP,
  isGap,
  parseSegmentation,
  parseWord,
} from './leipzig.js';
import { UNKNOWN_GLOSS, type Morph, type Sentence, type Word } from './model.js';
import {
  isStarred,
  joinSpacedMarks,
  splitAsides,
  splitGroups,
  withoutBraces,
  withoutPhraseBrackets,
  withoutStar,
  withPlainMarks,
} from './typography.js';

/** A sentence as lines of space-separated words. */
export interface Tiers {
  text: string;
  segmentation?: string;
  partsOfSpeech?: string;
  gloss?: string;
  translation?: string;
}

type Column = (string | undefined)[];

function isWordToken(token: string): boolean {
  return isGap(token) || token === UNKNOWN_GLOSS || !isPunctuation(token);
}

/** Lines up a tier that leaves out the punctuation tokens of the tier above it. */
function alignColumn(above: readonly string[], tokens: string[]): Column | undefined {
  if (tokens.length === above.length) return tokens;
  let next = 0;
  const column = above.map((token) =>
    isWordToken(token) || token === tokens[next] ? tokens[next++] : undefined,
  );
  return next === tokens.length ? column : undefined;
}

/** Finds each segmented word's surface form, where the text has its punctuation attached. */
function surfaceForms(textTokens: string[], segmentations: string[]): string[] {
  const surface = textTokens.filter(isWordToken);
  if (surface.length !== segmentations.filter(isWordToken).length) {
    return segmentations.map((token) => token.replace(/[-=~<>]/g, '') || token);
  }
  let next = 0;
  return segmentations.map((token) => (isWordToken(token) ? surface[next++] : token));
}

/** Divides a word's token on the line of parts of speech, as a gloss is divided. */
export function partsOfCategory(token: string): string[] {
  return parseSegmentation(withPlainMarks(token)).map(({ form }) => form);
}

function addPartsOfSpeech(word: Word, token: string | undefined): void {
  if (token === undefined) return;
  const parts = partsOfCategory(token);
  if (parts.length !== word.morphs.length) {
    if (token && token !== GAP && token !== word.form) word.partOfSpeech = token;
    return;
  }
  word.morphs.forEach((morph, i) => {
    if (parts[i] && parts[i] !== GAP) morph.partOfSpeech = parts[i];
  });
}

/** A line's tokens, without the braces that group words and the brackets round phrases. */
function tokensOf(line: string, bracketsWord: (token: string, index: number) => boolean): string[] {
  if (!/[{[]/.test(line)) return splitAtSpaces(line);
  return withoutPhraseBrackets(splitGroups(line).map(withoutBraces), bracketsWord).filter(Boolean);
}

const countWords = (tokens: readonly string[]): number => tokens.filter(isWordToken).length;

/** Spaces round a hyphen are closed up where that gives the line as many words as the text has. */
function segmentedTokens(line: string, forms: readonly string[], gloss: string): string[] {
  // An aside such as `[laughter]` is the same on both lines, and keeps its brackets.
  const glosses = line.includes('[') ? splitGroups(gloss) : [];
  const tokens = tokensOf(line, (token, i) => token !== glosses[i]);
  if (forms.length === 0) return joinSpacedMarks(tokens, false);
  if (tokens.length <= forms.length) return tokens;
  const count = countWords(forms);
  if (countWords(tokens) <= count) return tokens;
  const readings = [joinSpacedMarks(tokens, false), joinSpacedMarks(tokens)];
  return readings.find((joined) => countWords(joined) === count) ?? tokens;
}

/** Lines up glosses or parts of speech with the words. `bracketed` holds the line above, as written. */
function labelColumn(
  line: string,
  above: readonly string[],
  bracketed: string,
): Column | undefined {
  const written = line.includes('[') ? splitGroups(bracketed) : [];
  const tokens = tokensOf(line, (token, i) => written[i]?.startsWith('[') && written[i] !== token);
  if (tokens.length === 0) return [];
  return (
    alignColumn(above, tokens) ??
    alignColumn(above, joinSpacedMarks(tokens, false)) ??
    alignColumn(above, joinSpacedMarks(tokens)) ??
    alignColumn(above, splitAsides(line).map(withoutBraces))
  );
}

/** A star or a phrase's bracket is no part of a word that a glosser is yet to segment. */
function dropTypography(words: readonly Word[], text: string): void {
  if (words.every(({ morphs }) => morphs.length > 0)) return;
  const forms = tokensOf(text, () => false);
  if (forms.length !== words.length) return;
  words.forEach((word, i) => {
    if (word.morphs.length === 0 && /[*[\]]/.test(word.form)) word.form = forms[i];
  });
}

/** Builds a sentence from lines of text. What does not align is kept whole: see {@link alignmentProblems}. */
export function parseTiers(tiers: Tiers): Sentence {
  let forms = splitAtSpaces(tiers.text);
  let segmentations: Column = [];
  const { segmentation = '', gloss = '' } = tiers;
  // A star and a space may also be the bullet of a list.
  const isBullet = forms[0] === '*' && !segmentation && !gloss;
  const ungrammatical = isStarred(forms.length > 0 ? tiers.text : segmentation) && !isBullet;
  const unstarred = ungrammatical ? withoutStar : (line: string): string => line;
  const segmented = segmentedTokens(unstarred(segmentation), forms, gloss);
  if (segmented.length > 0) {
    const column = alignColumn(forms, segmented);
    if (!column) forms = surfaceForms(forms, segmented);
    segmentations = column ?? segmented;
  }
  const above = forms.map((form, i) => segmentations[i] ?? form);
  const glosses = labelColumn(unstarred(gloss), above, segmentation || tiers.text);
  const partsOfSpeech = labelColumn(tiers.partsOfSpeech ?? '', above, segmentation);

  const words = forms.map((form, i) => parseWord(form, segmentations[i], glosses?.[i]));
  if (segmented.length > 0) dropTypography(words, unstarred(tiers.text));
  if (partsOfSpeech) words.forEach((word, i) => addPartsOfSpeech(word, partsOfSpeech[i]));
  const sentence: Sentence = { text: tiers.text.trim() || forms.join(' '), words };
  if (tiers.translation?.trim()) sentence.translation = tiers.translation.trim();
  if (!glosses) sentence.unalignedGloss = tiers.gloss?.trim();
  if (ungrammatical) sentence.ungrammatical = true;
  return sentence;
}

const isGlossed = (word: Word): boolean =>
  word.gloss !== undefined || word.morphs.some((morph) => morph.gloss !== undefined);

/** One line holds either a word's part of speech or those of its morphs, and a person's come first. */
export function showsWordCategory({ morphs, partOfSpeech, partOfSpeechOrigin }: Word): boolean {
  const isBetter = (morph: Morph): boolean =>
    morph.partOfSpeech !== undefined &&
    (morph.partOfSpeechOrigin !== 'model' || partOfSpeechOrigin === 'model');
  return partOfSpeech !== undefined && !morphs.some(isBetter);
}

function formatPartsOfSpeech(word: Word): string {
  const { morphs, partOfSpeech } = word;
  if (showsWordCategory(word)) return formatGloss({ morphs: [], gloss: partOfSpeech });
  return formatLabels(morphs, (morph) => morph.partOfSpeech);
}

/** A word's token on the segmentation line, where punctuation stands for itself. */
function segmentedToken({ form, morphs }: Word): string {
  return formatSegmentation(morphs) || (isWordToken(form) || form === '' ? GAP : form);
}

/** Whether punctuation has a label of its own, which only its position can place. */
function isLabelledMark(word: Word, token: string): boolean {
  const labels = [formatGloss(word), formatPartsOfSpeech(word)];
  return labels.some((label) => label !== GAP && label !== token);
}

/**
 * Writes a sentence as lines of text, leaving out the tiers on which it has nothing, and the
 * punctuation that has nothing on a tier.
 */
export function formatTiers(sentence: Sentence): Tiers {
  const { words } = sentence;
  const tokens = words.map(segmentedToken);
  const isWord = tokens.map(isWordToken);
  const keepsEveryWord = words.some((word, i) => !isWord[i] && isLabelledMark(word, tokens[i]));
  const lineOf = (shown: string[], has = (i: number) => shown[i] !== GAP): string =>
    shown.filter((_, i) => keepsEveryWord || isWord[i] || has(i)).join(' ');
  const tiers: Tiers = { text: sentence.text };
  if (words.some((word) => word.morphs.length > 0)) {
    tiers.segmentation = lineOf(tokens, (i) => words[i].morphs.length > 0 || isGlossed(words[i]));
  }
  if (words.some((word) => word.partOfSpeech || word.morphs.some((morph) => morph.partOfSpeech))) {
    tiers.partsOfSpeech = lineOf(words.map(formatPartsOfSpeech));
  }
  if (sentence.unalignedGloss !== undefined) tiers.gloss = sentence.unalignedGloss;
  else if (words.some(isGlossed)) tiers.gloss = lineOf(words.map(formatGloss));
  if (sentence.translation !== undefined) tiers.translation = sentence.translation;
  return tiers;
}

/** Each word's spelling, segmentation and gloss, for printing. Bare punctuation has blanks below it. */
export function formatColumns({ words, ungrammatical }: Sentence): string[][] {
  const columns = words.map((word) => {
    const [segmentation, gloss] = [formatSegmentation(word.morphs), formatGloss(word)];
    const isBare = !isWordToken(word.form) && gloss === GAP;
    return isBare ? [word.form, segmentation, ''] : [word.form || GAP, segmentation || GAP, gloss];
  });
  if (ungrammatical && columns.length > 0 && !/^\??\*/.test(columns[0][0]))
    columns[0][0] = `*${columns[0][0]}`;
  return columns;
}

/** Whether the text, split at spaces, has as many words as the sentence, apart from punctuation. */
export function textMatchesWords({ text, words }: Sentence): boolean {
  const tokens = splitAtSpaces(text);
  return (
    tokens.length === words.length ||
    tokens.filter(isWordToken).length === words.filter(({ form }) => isWordToken(form)).length
  );
}

function misalignments({ words, unalignedGloss, line }: Sentence): Problem[] {
  if (unalignedGloss !== undefined) {
    const glossCount = splitAtSpaces(unalignedGloss).length;
    return [
      {
        code: 'misaligned-sentence',
        message: `The sentence has ${words.length} words but ${glossCount} glosses (Leipzig rule 1).`,
        remedy: `Give each word one gloss without spaces, or ${GAP} where it has none.`,
        line,
      },
    ];
  }
  return words
    .filter((word) => word.gloss !== undefined && word.morphs.length > 0)
    .map((word) => ({
      code: 'misaligned-word',
      message: `"${formatSegmentation(word.morphs)}" does not align with "${word.gloss}" (Leipzig rule 2).`,
      remedy: 'Give each morph one gloss, and join the words of one gloss with periods.',
      line,
    }));
}

/** Reports the gloss lines and words that break Leipzig rules 1 and 2, and a starred example. */
export function alignmentProblems(sentence: Sentence): Problem[] {
  const problems = misalignments(sentence);
  if (!sentence.ungrammatical) return problems;
  const starred = {
    code: 'ungrammatical',
    message: 'This example is marked as ungrammatical, so nothing is learnt from it.',
    remedy: 'Remove the mark if it is grammatical.',
    line: sentence.line,
  };
  return [starred, ...problems];
}
