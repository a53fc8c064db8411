import { framed, WORDING, type Gloss } from '../corpus/gloss.js';
import type { Term } from '../corpus/term.js';
import { sortDown } from '../engine/sort.js';
import { WAY } from '../features/cases.js';
import type { Candidates } from './candidate.js';
import type { Likely } from './expectation.js';
import type { MorphInContext } from './in-context.js';
import type { Wording } from './wordings.js';

/** Templates for a wording, each with its probability beside the likeliest's. */
export type Frames = readonly Likely[];

/** A gloss that the translation suggests, with a rough weight that decides if it is worth scoring. */
export interface Suggestion {
  term: Term;
  position: number;
  wording: Wording;
  /** The corpus's own gloss, or a template for the wording. */
  source: Gloss | string;
  weight: number;
}

const FROM_ELSEWHERE = 0.5;
const FROM_WORD_GLOSS = 5;

/** Highest for a word that is near, unaccounted for, and of a kind that becomes a gloss. */
function promiseOf({ sentence, at, expected }: MorphInContext, position: number): number {
  const { translation } = sentence.passage;
  const term = translation[position];
  const distance = Math.abs(position - expected) / (translation.length + 2);
  const cost = 2 * distance + 2 * sentence.naming.namedByOther(position, at);
  const rate = sentence.translation.useOf(term, position).glossedRate;
  return Math.exp(-cost) * rate * (term.isFunctionWord ? 0.25 : 1);
}

/**
 * The glosses that the translation's `count` most promising words suggest, weightiest first. Those
 * with less than the share `least` of the best word's promise are left out.
 */
export function suggestionsFor(
  morph: MorphInContext,
  frames: Frames,
  count: number,
  least = 0,
): Suggestion[] {
  const { sentence, cooccurrences, wordGloss } = morph;
  const { knowledge, translation } = sentence;
  const promises: number[] = [];
  let floor = 0;
  for (let position = 0; position < translation.terms.length; position++)
    floor = Math.max(floor, least * (promises[position] = promiseOf(morph, position)));
  const suggestions: Suggestion[] = [];
  const add = (term: Term, position: number, promise: number): void => {
    const wordings =
      position < 0 ? knowledge.wordings.of(translation, term, -1) : sentence.wordingsAt(position);
    for (const wording of wordings) {
      for (let i = 0; i < (wording.known ? 1 : frames.length); i++) {
        const weight = promise * wording.probability * frames[i].chance;
        if (weight < floor) break;
        const source = wording.known ?? frames[i].value;
        suggestions.push({ term, position, wording, source, weight });
      }
    }
  };
  const positions: number[] = [];
  for (let position = 0; position < promises.length; position++)
    if (promises[position] >= floor) positions.push(position);
  if (positions.length > count)
    sortDown(positions, (position) => promises[position]).length = count;
  for (const position of positions) add(translation.terms[position], position, promises[position]);
  for (const term of cooccurrences?.favourites ?? [])
    add(term, translation.roots.indexOf(term.root), FROM_ELSEWHERE);
  for (const term of wordGloss) add(term, translation.roots.indexOf(term.root), FROM_WORD_GLOSS);
  return sortDown(suggestions, ({ weight }) => weight);
}

export const textOf = ({ source, wording }: Suggestion): string =>
  typeof source === 'string' ? framed(source, wording.text) : source.text;

export function addSuggestion(
  into: Candidates,
  { sentence }: MorphInContext,
  suggestion: Suggestion,
): void {
  const { source, term, position, wording } = suggestion;
  const { glossOf } = sentence.knowledge.vocabulary;
  const candidate = into.propose(
    typeof source !== 'string'
      ? source
      : source === WORDING
        ? (wording.plain ??= glossOf(wording.text))
        : glossOf(textOf(suggestion)),
  );
  // A gloss that is both made from the word and known already counts as made.
  if (candidate.wording && (candidate.wording.way !== WAY.known || wording.way === WAY.known))
    return;
  candidate.term = term;
  candidate.position = position;
  candidate.wording = wording;
}
