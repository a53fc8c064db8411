import { Counter, WordCounters } from '../counter.js';
import type { Feature } from './feature.js';
import { findWord, SHORTEST_STEM } from './sorted-words.js';
import { LINE_EDGE, type Spelling } from './usage.js';

/** The settings in which an unlabelled text has each capitalised word. */
export interface NameProfiles {
  /** Folded, without a hyphenated ending, and sorted. */
  names: string[];
  /** For each name: the number of a setting and how often it was seen there, in turn. */
  settings: number[][];
}

/** These bound memory and the model's size, whatever the length of the text. */
const MOST_NAMES = 100_000;
const MOST_SETTINGS = 100;
const LONGEST_RUN = 12;
/** A setting that fewer names have cannot be learnt. */
const FEWEST_NAMES = 8;
const ENDING_LENGTHS = [2, 3, 4];
/** Shrinks the profile of a name that was seldom seen. */
const DOUBT = 4;

const stemOf = (folded: string): string => folded.split('-', 1)[0];

/** The names that `word` may be an inflection of, each with the ending that is left over. */
function basesOf(word: string): [base: string, ending: string][] {
  return ENDING_LENGTHS.filter((length) => word.length - length >= SHORTEST_STEM).map((length) => [
    word.slice(0, -length),
    word.slice(-length),
  ]);
}

/** Notes what stands around each run of capitalised words, which tells a place from a person. */
export class NameCollector {
  private readonly settings = new WordCounters();
  private readonly counts = new Counter<string>();
  private before = LINE_EDGE;
  private run: string[] = [];

  /** Give it each token in turn, and {@link LINE_EDGE} after each line. */
  add(token: Spelling): void {
    if (token.case !== 'lower' && token.case !== 'none' && this.run.length < LONGEST_RUN) {
      this.run.push(token.folded);
      return;
    }
    if (this.run.length > 0) this.endRun(token.folded);
    this.before = token;
  }

  finish(): NameProfiles | undefined {
    for (const [name, count] of this.counts) {
      for (const [base, ending] of basesOf(name)) this.settings.get(base)?.add(`+${ending}`, count);
    }
    const spread = new Counter<string>();
    for (const own of this.settings.values()) for (const setting of own.keys()) spread.add(setting);
    const shared = [...spread].filter(([, names]) => names >= FEWEST_NAMES);
    const numbers = new Map(shared.map(([setting], number) => [setting, number]));
    if (numbers.size === 0) return undefined;
    const names = [...this.settings.keys()].sort();
    const settings = names.map((name) =>
      [...(this.settings.get(name) ?? [])].flatMap(([setting, count]) => {
        const number = numbers.get(setting);
        return number === undefined ? [] : [number, count];
      }),
    );
    return { names, settings };
  }

  private endRun(after: string): void {
    const { run } = this;
    const before = this.before.folded;
    const last = run[run.length - 1];
    const shared = [
      `<${before}`,
      `>${after}`,
      `<s=${before.slice(-2)}`,
      `>p=${after.slice(0, 2)}`,
      `ending=${last.slice(stemOf(last).length)}`,
    ];
    run.forEach((word, at) => {
      const own = [`place=${at === 0},${at === run.length - 1}`, ...(at > 0 ? [`[${run[0]}`] : [])];
      this.note(stemOf(word), [...shared, ...own]);
    });
    this.run = [];
  }

  private note(name: string, settings: readonly string[]): void {
    const known = this.settings.get(name);
    if (!known && this.settings.size >= MOST_NAMES) return;
    this.counts.add(name);
    for (const setting of settings) {
      if (!known || known.size < MOST_SETTINGS || known.has(setting))
        this.settings.add(name, setting);
    }
  }
}

/** A word's settings, or those of the name that it inflects, as a vector of at most unit length. */
export function profileOf({ names, settings }: NameProfiles, folded: string): Feature[] {
  const stem = stemOf(folded);
  const index = [stem, ...basesOf(stem).map(([base]) => base)]
    .map((name) => findWord(names, name))
    .find((found) => found !== undefined);
  const own = index === undefined ? [] : settings[index];
  let total = DOUBT;
  for (let i = 1; i < own.length; i += 2) total += own[i];
  return Array.from({ length: own.length / 2 }, (_, i) => [
    `setting=${own[2 * i]}`,
    Math.sqrt(own[2 * i + 1] / total),
  ]);
}
