import type { Morphology } from './morphology.js';
import { repeatsIn } from './reduplication.js';
import { likeliestFirst, scored, type ScoredParse } from './search.js';
import { isStem } from './units.js';

/** Longer words, such as addresses, are left whole. */
const LONGEST_WORD = 80;
/** How many words' worth of reduplication is expected of a corpus that has shown none. */
const UNSEEN_COPIES = 0.2;
const MOST_INFIXES = 4;

/** Parses the word with each known infix taken out, then puts the infix back after its host. */
function searchWithInfixes(morphology: Morphology, word: string): ScoredParse[] {
  const present = morphology.infixes.filter(
    ({ piece, unit }) => word.indexOf(piece, 1) > 0 && morphology.inClass(unit) > 0,
  );
  return present.slice(0, MOST_INFIXES).flatMap((infix) => {
    const at = word.indexOf(infix.piece, 1);
    const rest = word.slice(0, at) + word.slice(at + infix.piece.length);
    return morphology.search.parsesOf(rest, 2).flatMap(({ parts, logProbability }) => {
      let offset = at;
      const host = parts.findIndex(
        ({ piece }) => offset < piece.length || ((offset -= piece.length), false),
      );
      if (host < 0 || offset === 0) return [];
      const placed = { ...infix, infix: { offset, glossFirst: infix.infix?.glossFirst ?? true } };
      const { order } = morphology;
      const link = order.link(infix.unit, morphology.inClass(infix.unit));
      const chance = order.chance(order.link(parts[host].unit, 1), link);
      return scored(parts.toSpliced(host + 1, 0, placed), logProbability + Math.log(chance));
    });
  });
}

/** Parses the word with one copy of some repeated letters taken out, and gives it to a stem. */
function searchWithCopies(morphology: Morphology, word: string): ScoredParse[] {
  const { reduplication, order } = morphology;
  return repeatsIn(word).flatMap(({ start, copy, rest }) => {
    if (!reduplication.isAttested && morphology.inClass(morphology.stem(copy)) === 0) return [];
    return morphology.search.parsesOf(rest, 2).flatMap(({ parts, logProbability }) => {
      let offset = 0;
      const host = parts.findIndex(({ piece }) => (offset += piece.length) > start);
      const stem = parts[host] as (typeof parts)[number] | undefined;
      if (!stem || !isStem(stem.unit) || offset - stem.piece.length !== start) return [];
      const repeated = stem.piece.startsWith(copy) ? reduplication.repeated(stem, copy) : undefined;
      if (!repeated) return [];
      const chance = (repeated.count + UNSEEN_COPIES) / (order.classCount(stem.unit) + 1);
      return scored(parts.toSpliced(host, 1, ...repeated.parts), logProbability + Math.log(chance));
    });
  });
}

/** The likeliest ways to build a word from known morphs and at most one new stem, best first. */
export function searchParses(morphology: Morphology, word: string, count: number): ScoredParse[] {
  const found =
    word.length > LONGEST_WORD
      ? []
      : morphology.search
          .parsesOf(word, count)
          .concat(searchWithInfixes(morphology, word), searchWithCopies(morphology, word));
  if (found.length > 0) return likeliestFirst(found);
  return [scored([{ unit: morphology.stem(word), piece: word }], 0)];
}
