import type { UnlabelledCorpus } from './corpus.js';
import { attributeOf } from './item-list.js';

export interface AttributeCounts {
  /** How often each attribute occurs, directly or through a group. */
  counts: Float64Array;
  /** The sum of the squares of its values there. */
  squares: Float64Array;
}

export function countAttributes(corpus: UnlabelledCorpus): AttributeCounts {
  const { attributes, occurrences, values, groups } = corpus;
  const counts = new Float64Array(attributes.length);
  const squares = new Float64Array(attributes.length);
  for (let at = 0, next = 0; at < occurrences.length; at++) {
    const attribute = attributeOf(occurrences[at]);
    const value = occurrences[at] < 0 ? values[next++] : 1;
    counts[attribute]++;
    squares[attribute] += value * value;
  }
  let next = 0;
  groups.ids.forEach((id, group) => {
    for (let at = groups.itemStarts[group]; at < groups.itemStarts[group + 1]; at++) {
      const member = attributeOf(groups.occurrences[at]);
      const value = groups.occurrences[at] < 0 ? groups.values[next++] : 1;
      counts[member] += counts[id];
      squares[member] += squares[id] * value * value;
    }
    // A group has no weights of its own.
    counts[id] = 0;
  });
  return { counts, squares };
}
