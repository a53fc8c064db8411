import { framed, type Gloss, type Term } from '../corpus/vocabulary.js';
import { WAY } from '../features/cases.js';
import type { Candidates } from './candidate.js';
import type { MorphInContext } from './in-context.js';
import { wordingsOf, type Wording } from './wordings.js';

/** Templates for a wording, each with its probability beside the likeliest's. */
export type Frames = readonly (readonly [template: string, chance: number])[];

/** A gloss that the translation suggests, with a rough weight that decides if it is worth scoring. */
export interface Suggestion {
  term: Term;
  position: number;
  wording: Wording;
  /** The corpus's own gloss, or a template for the wording. */
  source: Gloss | string;
  weight: number;
}

const MOST_KNOWN_GLOSSES = 3;
const FROM_ELSEWHERE = 0.5;
const FROM_WORD_GLOSS = 5;

/** Highest for a word that is near, unaccounted for, and of a kind that becomes a gloss. */
function promiseOf({ sentence, at, expected }: MorphInContext, position: number): number {
  const { translation } = sentence.passage;
  const term = translation[position];
  const distance = Math.abs(position - expected) / (translation.length + 2);
  const cost = 2 * distance + 2 * sentence.naming.namedByOther(position, at);
  const rate = sentence.knowledge.lexicon.glossedRate(term);
  return Math.exp(-cost) * rate * (term.isFunctionWord ? 0.25 : 1);
}

function addKnown(
  into: Suggestion[],
  morph: MorphInContext,
  term: Term,
  position: number,
  promise: number,
) {
  const { knowledge, translation } = morph.sentence;
  const known = knowledge.lexicon.glossesNaming(term);
  for (let i = 0, taken = 0; i < known.length && taken < MOST_KNOWN_GLOSSES; i++) {
    const { gloss } = known[i];
    const isWhole = translation.shareOf(gloss) === 1;
    if (!isWhole && (term.isFunctionWord || i >= MOST_KNOWN_GLOSSES)) continue;
    const probability = isWhole ? 0.4 : 0.1;
    const wording = {
      text: gloss.wording,
      way: WAY.known,
      rule: WAY.known,
      probability,
      second: -1,
    };
    into.push({ term, position, wording, source: gloss, weight: promise * probability });
    taken++;
  }
}

/** The glosses that the translation's `count` most promising words suggest, weightiest first. */
export function suggestionsFor(morph: MorphInContext, frames: Frames, count: number): Suggestion[] {
  const { sentence, cooccurrences, wordGloss } = morph;
  const { translation } = sentence.passage;
  const suggestions: Suggestion[] = [];
  const add = (term: Term, position: number, promise: number): void => {
    const wordings =
      position < 0 ? wordingsOf(sentence.knowledge, [], term, -1) : sentence.wordingsAt(position);
    for (const wording of wordings) {
      for (const [source, chance] of frames) {
        const weight = promise * wording.probability * chance;
        suggestions.push({ term, position, wording, source, weight });
      }
    }
    addKnown(suggestions, morph, term, position, promise);
  };
  const promises = translation.map((_, position) => promiseOf(morph, position));
  const positions = [...promises.keys()].sort((a, b) => promises[b] - promises[a]).slice(0, count);
  for (const position of positions) add(translation[position], position, promises[position]);
  for (const [terms, promise] of [
    [cooccurrences?.favourites ?? [], FROM_ELSEWHERE],
    [wordGloss, FROM_WORD_GLOSS],
  ] as const) {
    for (const term of terms) add(term, sentence.translation.roots.indexOf(term.root), promise);
  }
  return suggestions.sort((a, b) => b.weight - a.weight);
}

export const textOf = ({ source, wording }: Suggestion): string =>
  typeof source === 'string' ? framed(source, wording.text) : source.text;

export function addSuggestion(
  into: Candidates,
  { sentence }: MorphInContext,
  suggestion: Suggestion,
) {
  const { source, term, position, wording } = suggestion;
  const { glossOf } = sentence.knowledge.vocabulary;
  const candidate = into.propose(typeof source === 'string' ? glossOf(textOf(suggestion)) : source);
  // A gloss that is both made from the word and known already counts as made.
  if (candidate.wording && (candidate.wording.way !== WAY.known || wording.way === WAY.known))
    return;
  candidate.term = term;
  candidate.position = position;
  candidate.wording = wording;
}
