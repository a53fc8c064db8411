import type { Morph } from '@glosskit/igt-format';
import { SHORTEST_STEM } from '../features/sorted-words.js';

/** More morphs than this are not worth trying in every grouping. */
const MOST_MORPHS = 8;

/** A segmentation in which the morph at `stem` is in the embedded language. */
export interface Division {
  morphs: Morph[];
  stem: number;
}

const bare = ({ form, boundary }: Morph): Morph => ({ form, boundary });

/** Each way to keep some of a word's outer morphs as affixes, and join the rest. Longest stem first. */
export function divisionsOf(
  morphs: readonly Morph[],
  isAffix: (form: string) => boolean,
): Division[] {
  if (morphs.length > MOST_MORPHS || morphs.some(({ infix }) => infix)) return [];
  const divisions: Division[] = [];
  for (let from = 0; from < morphs.length; from++) {
    for (let to = from + 1; to <= morphs.length; to++) {
      const [before, after] = [morphs.slice(0, from), morphs.slice(to)];
      const affixes = [...before, ...after];
      const form = morphs
        .slice(from, to)
        .map((morph) => morph.form)
        .join('');
      if (
        affixes.length === 0 ||
        form.length < SHORTEST_STEM ||
        !affixes.every((each) => isAffix(each.form))
      )
        continue;
      divisions.push({
        morphs: [
          ...before.map(bare),
          { form, boundary: morphs[from].boundary },
          ...after.map(bare),
        ],
        stem: from,
      });
    }
  }
  const lengthOf = ({ morphs: own, stem }: Division): number => own[stem].form.length;
  return divisions.sort((a, b) => lengthOf(b) - lengthOf(a));
}
