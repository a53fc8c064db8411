// What a person wrote on other lines, as evidence for a gloss. Training sees none of it, since
// there every morph has its gloss: the counts are trusted as they are.

import type { MorphEntry } from '../corpus/lexicon.js';
import type { Token } from '../corpus/passage.js';
import type { Form } from '../corpus/form.js';
import { names, type Gloss } from '../corpus/gloss.js';
import type { Knowledge } from '../glossing/in-context.js';
import { cellsOf, ENTRY, isWordLine, WORD_CATEGORY, type Cell } from './cells.js';
import { glossClue, kindClue, senseClue, sizeClue, stemClue, type Clue } from './clues.js';

const NO_CELLS: readonly Cell[] = [];
const SMOOTHING = 0.1;
/** What a dictionary's agreement or disagreement is worth, in occurrences. */
const LISTED = 2;

const isEvidence = ({ line, origin }: Cell): boolean =>
  origin !== 'model' && (isWordLine(line) ? line === WORD_CATEGORY : line !== ENTRY);

export function givenLinesOf({ morph, gloss, word }: Token): readonly Cell[] {
  if (gloss || !morph) return NO_CELLS;
  const [own, whole] = [cellsOf(morph), cellsOf(word.source)];
  return own.length + whole.length === 0 ? NO_CELLS : [...own, ...whole].filter(isEvidence);
}

/** The log of how much likelier the value is with this sense than in general. */
export function fitOf(
  { lines, dictionary }: Knowledge,
  { line, value }: Cell,
  form: Form,
  gloss: Gloss,
): number {
  const isOfWord = isWordLine(line);
  if (isOfWord && !gloss.isLexical) return 0;
  const all = isOfWord ? [sizeClue(1), sizeClue(2)] : [kindClue(true), kindClue(false)];
  const [[a, ofA], [b, ofB]] = all.map((clue) => lines.timesWith(line, clue, value));
  const usual = (a + b + 0.5) / (ofA + ofB + 5);
  const clues: Clue[] = isOfWord
    ? [stemClue(form.id, gloss.id)]
    : [glossClue(gloss.id), senseClue(form.id, gloss.id)];
  const [ofKind, inKind] = gloss.isLexical ? [b, ofB] : [a, ofA];
  let chance = isOfWord ? usual : (ofKind + 0.5) / (inKind + 5);
  for (const clue of clues) {
    const [count, total] = lines.timesWith(line, clue, value, gloss.text);
    chance = (count + SMOOTHING * chance) / (total + SMOOTHING);
  }
  const sense = isOfWord
    ? undefined
    : dictionary.senseOf({ form: form.key, gloss: gloss.text })?.sense;
  const listed = line.startsWith('m.') ? sense?.lines?.[line.slice(2)] : sense?.category;
  if (listed === value) chance = (LISTED + SMOOTHING * chance) / (LISTED + SMOOTHING);
  return Math.max(-6, Math.log(chance / usual));
}

/** Whether a person's line or word gloss fits none of the glosses that the morph has had. */
export function isContradicted(
  knowledge: Knowledge,
  token: Token,
  { senses }: MorphEntry,
): boolean {
  if (token.gloss) return false;
  for (const cell of givenLinesOf(token))
    if (senses.every(({ gloss }) => fitOf(knowledge, cell, token.form, gloss) < 0)) return true;
  const { meaning, meaningOrigin } = token.word.source;
  if (meaning === undefined || meaningOrigin === 'model') return false;
  const terms = knowledge.vocabulary.termsOf(meaning);
  return senses.every(({ gloss }) => gloss.isLexical && !terms.some((term) => names(gloss, term)));
}
