import { bioSpans } from '@glosskit/metrics';
import { wordsAt } from './bounds.js';
import { prefixed, scaled, type Feature } from './feature.js';
import { isPlaceholder, type Word } from './words.js';

const MOST_WORDS = 20;
const SHORT_WORD = 3;

/** Large, so that one weight settles the tokens outside every run and they teach nothing else. */
const OUTSIDE_RUN: Feature[] = [['outside', 10]];

const size = (count: number): number =>
  count < 5 ? count : Math.min(8, 3 + Math.floor(Math.log2(count)));

/** A post has handles, hashtags, links or emoji, and switches differently from news. */
const marksPost = (word: Word): boolean => isPlaceholder(word) || /^#|\*/.test(word.shape);

/**
 * Each token's features for its code class. Whether a run of the embedded language is a loan or a
 * switch shows in the whole run and its sentence, so its first token carries those features.
 */
export function runFeatures(
  words: readonly Word[],
  languages: readonly string[],
  isInRun: readonly boolean[],
): Feature[][] {
  const at = wordsAt(words);
  const runs = bioSpans(isInRun.map((inside) => (inside ? 'I-run' : 'O')));
  const share =
    isInRun.filter(Boolean).length / (words.filter((word) => word.case !== 'none').length || 1);
  const isPost = words.some(marksPost);
  const sentence: Feature[] = [
    'bias',
    `post=${isPost},${words.at(-1)?.folded === '.'}`,
    `share=${Math.round(share * 5)}`,
    ['share', share],
    `longest=${size(Math.max(0, ...runs.map(({ from, to }) => to - from)))}`,
    `runs=${size(runs.length)}`,
    `words=${size(words.length)}`,
  ];

  const items = words.map(() => OUTSIDE_RUN);
  for (const { from, to } of runs) {
    const inside = words.slice(from, Math.min(to, from + MOST_WORDS)).map(({ folded }) => folded);
    items[from] = [
      ...sentence,
      `length=${size(to - from)}`,
      `length&post=${size(to - from)},${isPost}`,
      ['length', Math.log(to - from)],
      `short=${Math.min(3, inside.filter((word) => word.length <= SHORT_WORD).length)}`,
      `around=${languages[from - 1]},${languages[to]}`,
      ...prefixed('<', [`language=${languages[from - 1]}`, `w=${at(from - 1).folded}`]),
      ...prefixed('>', [`language=${languages[to]}`, `w=${at(to).folded}`]),
      ...prefixed('[', [
        `w=${at(from).folded}`,
        `s=${at(from).folded.slice(-2)}`,
        `case=${at(from).case}`,
      ]),
      ...prefixed(']', [`w=${at(to - 1).folded}`, `s=${at(to - 1).folded.slice(-2)}`]),
      ...inside.map((word) => `has=${word}`),
    ];
    const shared = scaled(0.3, prefixed('+', items[from]));
    for (let i = from + 1; i < to; i++) {
      items[i] = [
        ...shared,
        'inside',
        `w=${at(i).folded}`,
        `previous=${at(i - 1).folded}`,
        `cases=${at(i - 1).case},${at(i).case}`,
        `at=${size(i - from)},${size(to - i)}`,
      ];
    }
  }
  return items;
}
