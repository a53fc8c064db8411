import type { ItemSink } from '@glosskit/crf';
import type { Feature } from './feature.js';
import { addList, keyList, keyOf, pattern, piece, upTo } from './keys.js';
import { wordAt, type Word } from './words.js';

const MOST_WORDS = 20;
const SHORT_WORD = 3;

const OUTSIDE_RUN = keyOf('outside');
/** Large, so that one weight settles the tokens outside every run and they teach nothing else. */
const OUTSIDE_VALUE = 10;

const size = (count: number): number =>
  count < 5 ? count : Math.min(8, 3 + Math.floor(Math.log2(count)));

interface Run {
  from: number;
  to: number;
}

function runsOf(isInRun: readonly boolean[]): Run[] {
  const runs: Run[] = [];
  for (let from = isInRun.indexOf(true); from >= 0;) {
    let to = from + 1;
    while (to < isInRun.length && isInRun[to]) to++;
    runs.push({ from, to });
    from = isInRun.indexOf(true, to);
  }
  return runs;
}

function sentenceFeatures(
  words: readonly Word[],
  runs: readonly Run[],
  isPost: boolean,
): Feature[] {
  const lengths = runs.map(({ from, to }) => to - from);
  const inside = lengths.reduce((sum, length) => sum + length, 0);
  const share = inside / (words.filter((word) => word.case !== 'none').length || 1);
  return [
    'bias',
    `post=${isPost},${words.at(-1)?.folded === '.'}`,
    `share=${Math.round(share * 5)}`,
    ['share', share],
    `longest=${size(Math.max(0, ...lengths))}`,
    `runs=${size(runs.length)}`,
    `words=${size(words.length)}`,
  ];
}

function runFeatures(
  words: readonly Word[],
  languages: readonly string[],
  { from, to }: Run,
  isPost: boolean,
): Feature[] {
  const inside = words.slice(from, Math.min(to, from + MOST_WORDS)).map(({ folded }) => folded);
  const [first, last] = [words[from], words[to - 1]];
  const [before, after] = [from > 0 ? languages[from - 1] : undefined, languages.at(to)];
  return [
    `length=${size(to - from)}`,
    `length&post=${size(to - from)},${isPost}`,
    ['length', Math.log(to - from)],
    `short=${Math.min(3, inside.filter((word) => word.length <= SHORT_WORD).length)}`,
    `around=${before},${after}`,
    `<language=${before}`,
    `<w=${wordAt(words, from - 1).folded}`,
    `>language=${after}`,
    `>w=${wordAt(words, to).folded}`,
    `[w=${first.folded}`,
    `[s=${first.folded.slice(-2)}`,
    `[case=${first.case}`,
    `]w=${last.folded}`,
    `]s=${last.folded.slice(-2)}`,
    ...inside.map((word) => `has=${word}`),
  ];
}

const SHARED = piece('+');
const INSIDE = keyOf('inside');
const WORD = pattern('w=*');
const PREVIOUS = pattern('previous=*');
const CASES = pattern('cases=*,*');
const PLACE = pattern('at=*,*');

/**
 * Describes each token, for its code class. Whether a run of the embedded language is a loan or a
 * switch shows in the whole run and its sentence, so its first token carries those features.
 * `positions` may leave out tokens that are in no run.
 */
export function describeRuns(
  sink: ItemSink,
  words: readonly Word[],
  languages: readonly string[],
  isInRun: readonly boolean[],
  positions: Iterable<number> = words.keys(),
): void {
  const runs = runsOf(isInRun);
  const isPost = words.some((word) => word.marksPost);
  const sentence = keyList(sentenceFeatures(words, runs, isPost));
  let [next, whole] = [0, sentence];
  for (const i of positions) {
    if (!isInRun[i]) {
      sink.add(OUTSIDE_RUN, OUTSIDE_VALUE);
    } else if (next < runs.length && runs[next].from === i) {
      whole = sentence.concat(keyList(runFeatures(words, languages, runs[next++], isPost)));
      addList(sink, whole);
    } else {
      const { from, to } = runs[next - 1];
      addList(sink, whole, 0.3, SHARED);
      sink.add(INSIDE, 1);
      sink.add(WORD(words[i].text), 1);
      sink.add(PREVIOUS(words[i - 1].text), 1);
      sink.add(CASES(words[i - 1].casing, words[i].casing), 1);
      sink.add(PLACE(upTo(8, size(i - from)), upTo(8, size(to - i))), 1);
    }
    sink.endItem();
  }
}
