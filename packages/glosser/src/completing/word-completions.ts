// Completes the last word of a gloss that the model did not think of.

import { capitalise, isCapitalised, lowerCase } from '../corpus/spelling.js';
import type { MorphInContext } from '../glossing/in-context.js';
import { WORD_CLASS } from '../languages/language.js';

export type Weighed = Map<string, number>;

export function addTo(weighed: Weighed, text: string, weight: number): void {
  weighed.set(text, (weighed.get(text) ?? 0) + weight);
}

const PART = /[\p{L}\p{M}\p{N}'’]+/gu;
const LAST_PART = /[\p{L}\p{M}\p{N}'’]*$/u;
const MOST_LISTED = 60;
/** By rarity: the chance of one word of the language's list. */
const LISTED_CHANCE = [0, 2e-4, 7e-5, 1e-5, 0];
/** Glosses are mostly short words. */
const CHANCE_PER_LETTER = 0.72;
const USUAL_LENGTH = 5;
const LONGEST_PHRASE = 4;
/** After a mark other than the one that joins the corpus's words, a label is likelier than a word. */
const AFTER_OTHER_MARK = 0.2;

/** What is typed, as whole parts with their separators, and the part that is under way. */
export function splitTyped(typed: string): [head: string, partial: string] {
  const partial = LAST_PART.exec(typed)?.[0] ?? '';
  return [typed.slice(0, typed.length - partial.length), partial];
}

/** The translation's words, and its runs of words as one gloss. */
function addFromTranslation(into: Weighed, { sentence, at }: MorphInContext, head: string): void {
  const { terms } = sentence.translation;
  const { joiner, phraseShare } = sentence.knowledge.style;
  const before = lowerCase(head).match(PART)?.at(-1);
  terms.forEach((term, position) => {
    const last = terms[position - 1] as (typeof terms)[number] | undefined;
    const isNext = before !== undefined && (last?.key === before || last?.lemma === before);
    const isTaken = !isNext && sentence.naming.namedByOther(position, at) > 0;
    const chance = (isNext ? 0.5 : 0.3 / terms.length) * (isTaken ? 0.2 : 1);
    for (const { text, probability, known } of sentence.wordingsAt(position))
      if (!known) addTo(into, text, chance * probability);
    addTo(into, term.key, chance * 0.05);
    let run = term.lemma;
    for (let end = position + 1; end < Math.min(terms.length, position + LONGEST_PHRASE); end++) {
      if (terms[end].opensPhrase) break;
      if (sentence.knowledge.vocabulary.classAt(terms, end) === WORD_CLASS.determiner) continue;
      run += joiner + terms[end].key;
      addTo(into, run, chance * phraseShare * (terms[end].isFunctionWord ? 0.05 : 0.15));
    }
  });
}

/** Parts of the corpus's glosses, alone and with what follows them there. */
function addFromGlosses(into: Weighed, glosses: readonly string[], head: string, partial: string) {
  const lastWord = head.slice(splitTyped(head.slice(0, -1))[0].length);
  const chance = 1 / (glosses.length + 50);
  for (const gloss of glosses) {
    if (!gloss.includes(partial)) continue;
    for (const { 0: part, index } of gloss.matchAll(PART)) {
      if (!part.startsWith(partial)) continue;
      const isAlike = index > 0 === (head !== '');
      const isSequel = head !== '' && gloss.endsWith(lastWord, index);
      const weight = chance * (isSequel ? 4 : isAlike && index > 0 ? 1 : 0.15);
      addTo(into, gloss.slice(index), weight);
      if (index + part.length < gloss.length) addTo(into, part, 0.5 * weight);
    }
  }
}

function addFromLanguage(
  into: Weighed,
  { sentence }: MorphInContext,
  head: string,
  partial: string,
) {
  const { language } = sentence.knowledge.vocabulary;
  if (head !== '') for (const particle of language.particles) addTo(into, particle, 0.01);
  if (partial === '') return;
  for (const word of language.wordsStartingWith(lowerCase(partial), MOST_LISTED)) {
    const chance =
      LISTED_CHANCE[language.rarityOf(word)] * CHANCE_PER_LETTER ** (word.length - USUAL_LENGTH);
    if (isCapitalised(partial)) addTo(into, capitalise(word), chance / 100);
    else addTo(into, word, chance);
  }
}

/** Ways to finish `typed` with one more word or phrase, each with its rough probability. */
export function finishings(
  morph: MorphInContext,
  glosses: readonly string[],
  typed: string,
): Weighed {
  const [head, partial] = splitTyped(typed);
  const endings: Weighed = new Map();
  addFromTranslation(endings, morph, head);
  addFromLanguage(endings, morph, head, partial);
  if (head !== '' && !head.endsWith(morph.sentence.knowledge.style.joiner))
    endings.forEach((chance, word) => endings.set(word, chance * AFTER_OTHER_MARK));
  if (typed !== '') addFromGlosses(endings, glosses, head, partial);
  const { text, key } = morph.token.form;
  for (const copy of [text, key, capitalise(text)]) addTo(endings, copy, 0.003);
  const finished: Weighed = new Map();
  for (const [ending, chance] of endings)
    if (ending !== '' && ending.startsWith(partial)) finished.set(head + ending, chance);
  return finished;
}
