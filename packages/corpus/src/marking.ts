import { matchKey, type Morph, type Sentence, type Word } from '@glosskit/igt-format';
import { phraseOf } from './search/patterns.js';
import { lenient, type Hit, type Match, type Query } from './search/search.js';

/** What goes before and after a match. */
export type Brackets = readonly [string, string];

function markMorph(morph: Morph, [open, close]: Brackets): Morph {
  const marked = { ...morph, form: open + morph.form + close };
  if (morph.gloss !== undefined) marked.gloss = open + morph.gloss + close;
  return marked;
}

function markWord(word: Word, own: readonly Partial<Match>[], brackets: Brackets): Word {
  const [open, close] = brackets;
  if (own.some(({ morph }) => morph === undefined)) {
    return { ...word, form: open + word.form + close };
  }
  let isHostMarked = false;
  const morphs = word.morphs.map((morph, i) => {
    const isMarked = own.some((match) => match.morph === i);
    const result = isMarked ? markMorph(morph, brackets) : morph;
    if (!morph.infix) isHostMarked = isMarked;
    if (!morph.infix || !isHostMarked) return result;
    return { ...result, infix: { ...morph.infix, offset: morph.infix.offset + open.length } };
  });
  return { ...word, morphs };
}

/** A copy of the sentence, for display only, with brackets around some words and morphs. */
export function markSentence(
  sentence: Sentence,
  matches: readonly Partial<Match>[],
  brackets: Brackets,
): Sentence {
  const words = [...sentence.words];
  for (const index of new Set(matches.map(({ word }) => word))) {
    if (index === undefined) continue;
    const own = matches.filter(({ word }) => word === index);
    words[index] = markWord(words[index], own, brackets);
  }
  return { ...sentence, words };
}

/** The hits' sentences, for display only, with brackets around whatever the query matched. */
export function markHits(hits: readonly Hit[], query: Query, brackets: Brackets): Sentence[] {
  const pattern = query.translation;
  const phrase = pattern === undefined ? undefined : phraseOf(pattern, lenient(query, pattern));
  return hits.map(({ example, matches }) => {
    const marked = markSentence(example, matches, brackets);
    if (!phrase) return marked;
    const line = matchKey(example.translation ?? '');
    const [start, end] = phrase.find(line) ?? [0, 0];
    if (start === end) return marked;
    const [open, close] = brackets;
    const translation =
      line.slice(0, start) + open + line.slice(start, end) + close + line.slice(end);
    return { ...marked, translation };
  });
}
