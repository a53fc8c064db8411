// A spreadsheet's rows: each cell is a line of text, with spaces between its words.
import { isPunctuation, splitAtSpaces } from '../labels.js';
import { GAP } from '../leipzig.js';
import type { Sentence, Word } from '../model.js';
import { revisedTiers } from '../shared/analysis-lines.js';
import { isMorphLine, readToken, tokenOf, type LineKey } from '../shared/other-lines.js';
import { pairWords } from '../shared/read-back.js';
import { parseTiers, type Tiers } from '../tiers.js';
import { punctuationOf, reviseLine, splitGroups, withoutBraces } from '../typography.js';
import { withoutJoiner, withOwnPunctuation } from '../typography.js';
import { isFilled, type RowCodec, type Values } from './rows.js';

const tiersOf = ({ text = '', morph, gloss }: Values): Tiers => ({
  text,
  segmentation: morph,
  gloss,
});

/** With no segmentation beside it, a text may be segmented itself. Its glosses show that. */
function parseRow(values: Values): Sentence {
  const tiers = tiersOf(values);
  if (!isFilled(tiers.segmentation) && isFilled(tiers.gloss) && /\S[-=]\S/.test(tiers.text)) {
    const divided = parseTiers({ ...tiers, segmentation: tiers.text });
    const aligned = divided.words.filter(({ gloss }) => gloss === undefined);
    const isSound = aligned.length * 2 > divided.words.length && !divided.unalignedGloss;
    if (isSound && aligned.some(({ morphs }) => morphs.length > 1)) return divided;
  }
  return parseTiers(tiers);
}

/** The words that a line's tokens stand under, which may leave out punctuation. */
function wordsOver(words: readonly Word[], tokens: readonly string[]): readonly Word[] | undefined {
  if (tokens.length === words.length) return words;
  const proper = words.filter(({ form }) => !isPunctuation(form));
  return tokens.length === proper.length ? proper : undefined;
}

/** People often leave the text's punctuation in its segmentation. */
function dropPunctuation({ words }: Sentence, translation?: string): void {
  words.forEach(({ form, morphs }, i) => {
    const last = morphs.at(-1);
    if (!last) return;
    const mark = punctuationOf(last.form, i === words.length - 1, translation);
    const isTheTexts = mark && form.endsWith(mark) && !last.gloss?.endsWith(mark);
    last.form = isTheTexts ? last.form.slice(0, -1) : withoutJoiner(last.form);
  });
}

/** The sentence as it must be written for its morphs to keep punctuation of their own. */
function keepingPunctuation(sentence: Sentence): Sentence {
  const words = sentence.words.map((word, i, all) => {
    const last = word.morphs.at(-1);
    if (!last) return word;
    const form = withOwnPunctuation(last.form, i === all.length - 1, sentence.translation);
    const isAtRisk = form !== last.form && word.form.endsWith(last.form.slice(-1));
    return isAtRisk ? { ...word, morphs: word.morphs.with(-1, { ...last, form }) } : word;
  });
  return { ...sentence, words };
}

function read(values: Values, lines: readonly LineKey[]): Sentence {
  const sentence = parseRow(values);
  dropPunctuation(sentence, values.translation);
  for (const key of lines) {
    const tokens = splitGroups(values[key] ?? '').map(withoutBraces);
    wordsOver(sentence.words, tokens)?.forEach((word, i) => readToken(word, key, tokens[i]));
  }
  return sentence;
}

function lineOf(
  words: readonly (Word | undefined)[],
  key: LineKey,
  lines: readonly LineKey[],
): string {
  const tokens = words.map((word) => word && tokenOf(word, key, lines)?.trim());
  if (!tokens.some(Boolean)) return '';
  const grouped = (token: string): string => {
    if (!/\s/.test(token)) return token;
    return isMorphLine(key) ? token.replace(/\s+/g, '.') : `{${splitAtSpaces(token).join(' ')}}`;
  };
  return tokens.map((token) => grouped(token || GAP)).join(' ');
}

function revise(
  values: Values,
  before: Sentence,
  after: Sentence,
  lines: readonly LineKey[],
): Values {
  const { segmentation: morph, gloss } = revisedTiers(
    tiersOf(values),
    keepingPunctuation(before),
    keepingPunctuation(after),
  );
  const changes: Values = { morph, gloss };
  // In a row with no text, a word's segmentation is the only copy of its spelling.
  const losesSpelling = (word: Word, i: number): boolean =>
    word.morphs.length === 0 && (before.words.at(i)?.morphs.length ?? 0) > 0;
  if (after.text !== before.text || (!isFilled(values.text) && after.words.some(losesSpelling)))
    changes.text = after.text;
  const words =
    lines.length > 0 ? pairWords(parseRow({ ...values, ...changes }).words, after.words) : [];
  for (const key of lines) {
    const [written = '', old] = [values[key], lineOf(before.words, key, lines)];
    // What did not line up was never read, so nothing may take its place.
    if (isFilled(written) && !wordsOver(before.words, splitGroups(written))) continue;
    const line = lineOf(words, key, lines);
    changes[key] = /[{}]/.test(old + line) && old !== line ? line : reviseLine(written, old, line);
  }
  return changes;
}

export const SPACED: RowCodec = { read, revise };
