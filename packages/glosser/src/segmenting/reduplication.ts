import type { Boundary } from '@glosskit/igt-format';
import { STEM_CLASS } from '../corpus/gloss.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';
import { isStem, unitOf, type Part } from './units.js';

type Extent = 'whole' | 'part';
/** The copy's class, whether it follows its stem, and the boundary between them. */
type Habit = [classId: number, follows: boolean, boundary: Boundary];

const SHORTEST = 2;
const MOST_REPEATS = 2;
/** A known stem that is written twice is taken for that stem twice, in any language. */
const DOUBLED: Habit = [STEM_CLASS, false, '-'];

/** Letters that a word has twice in a row. Taking out the first copy leaves `rest`. */
export interface Repeat {
  start: number;
  copy: string;
  rest: string;
}

/** The longest few. */
export function repeatsIn(word: string): Repeat[] {
  const repeats: Repeat[] = [];
  for (let length = word.length >> 1; length >= SHORTEST; length--) {
    for (let start = 0; start + 2 * length <= word.length; start++) {
      const next = start + length + ('-~'.includes(word[start + length]) ? 1 : 0);
      if (word[start] !== word[next] || word[start + 1] !== word[next + 1]) continue;
      const copy = word.slice(start, start + length);
      if (!word.startsWith(copy, next)) continue;
      const rest = word.slice(0, start) + word.slice(next);
      if (repeats.push({ start, copy, rest }) === MOST_REPEATS) return repeats;
    }
  }
  return repeats;
}

/** How a corpus analyses a stem that is repeated, wholly or from its start. */
export class Reduplication {
  private readonly habits: TallyTable<Extent>;

  constructor(store: Store) {
    this.habits = store.tally('reduplication');
  }

  get isAttested(): boolean {
    return !!(this.habits.row('whole') ?? this.habits.row('part'));
  }

  add(parts: readonly Part[], amount: number): void {
    for (let i = 1; i < parts.length; i++) {
      const [first, second] = [parts[i - 1].unit, parts[i].unit];
      if (first.key.length < SHORTEST || !second.key.startsWith(first.key)) continue;
      const isWhole = first.key === second.key;
      const follows = isWhole && !isStem(second);
      if (!isStem(follows ? first : second) || parts[i].infix) continue;
      const habit: Habit = [(follows ? second : first).classId, follows, parts[i].boundary ?? '-'];
      this.habits.add(isWhole ? 'whole' : 'part', JSON.stringify(habit), amount);
    }
  }

  /** A stem with its copy, and in how many of the corpus's words it is so. */
  repeated(stem: Part, copy: string): { parts: Part[]; count: number } | undefined {
    const isWhole = stem.piece === copy;
    const [json, count = 0] = this.habits.ranked(isWhole ? 'whole' : 'part').at(0) ?? [];
    if (json === undefined && !isWhole) return undefined;
    const [classId, follows, boundary] = json ? (JSON.parse(json) as Habit) : DOUBLED;
    const echo: Part = {
      unit: unitOf(isWhole ? stem.unit.key : copy, classId),
      piece: copy,
      isCopy: true,
    };
    const [first, second] = follows ? [stem, echo] : [echo, stem];
    return { parts: [first, { ...second, boundary }], count };
  }
}
