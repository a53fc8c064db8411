import { wordsAt } from './bounds.js';
import { prefixed, scaled, sum, type Feature } from './feature.js';
import { ngrams } from './spelling.js';
import { isCapital, isHandle, type Word } from './words.js';

const NEARBY = 4;
const POST_WORDS = 40;

function around(words: readonly Word[], from: number, to: number, reach: number): Word[] {
  return [...words.slice(Math.max(0, from - reach), from), ...words.slice(to, to + reach)];
}

/** A handle is anonymous, so only the post around it tells a person from a company. */
function handleFeatures(words: readonly Word[], position: number): Feature[] {
  const post = around(words, position, position + 1, POST_WORDS);
  const bag = [...new Set(post.map(({ folded }) => folded))];
  return prefixed('@', [
    'bias',
    `at=${Math.min(position, 2)},${Math.min(words.length - position - 1, 2)}`,
    `<${words[position - 1]?.folded}`,
    `>${words[position + 1]?.folded}`,
    ['length', Math.log((post.length + 1) / 12)],
    ['leaning', sum(post.map(({ leaning }) => leaning)) / (post.length + 1)],
    ...scaled(
      0.5,
      bag.map((word) => `w=${word}`),
    ),
    ...scaled(0.3, [
      ...new Set(bag.flatMap((word) => [`p=${word.slice(0, 4)}`, `s=${word.slice(-3)}`])),
    ]),
  ]);
}

/** The names in one sentence, and more so in one list, tend to be of one class. */
function otherNames(words: readonly Word[], from: number, to: number): Feature[] {
  const at = wordsAt(words);
  const listed = [
    [at(from - 1), at(from - 2)],
    [at(to), at(to + 1)],
  ].filter(([link, name]) => link.folded.length <= 2 && isCapital(name));
  const others = around(words, from, to, POST_WORDS).filter(
    (word) => word.isName && !isHandle(word),
  );
  return [
    ...scaled(
      0.6,
      listed.flatMap(([link, { guess }]) => [`listed=${guess}`, `listed=${link.folded} ${guess}`]),
    ),
    ...scaled(
      0.4 / Math.sqrt(others.length),
      others.map(({ guess }) => `other=${guess}`),
    ),
  ];
}

/** The features by which the named entity `words.slice(from, to)` gets its class. */
export function entityFeatures(words: readonly Word[], from: number, to: number): Feature[] {
  const inside = words.slice(from, to);
  const at = wordsAt(words);
  const [before, first, last, after] = [at(from - 1), at(from), at(to - 1), at(to)];
  if (inside.length === 1 && isHandle(first)) return handleFeatures(words, from);
  const capitals = inside.filter(isCapital);
  return [
    'bias',
    `length=${Math.min(5, inside.length)}`,
    `all=${inside.map(({ folded }) => folded).join(' ')}`,
    `cases=${inside
      .slice(0, 4)
      .map((word) => word.case)
      .join()}`,
    ...prefixed('[', [
      `w=${first.folded}`,
      `p=${first.folded.slice(0, 5)}`,
      `guess=${first.guess}`,
      ...first.classFeatures,
      ...first.profile,
    ]),
    ...prefixed(']', [
      `w=${last.folded}`,
      `s2=${last.folded.slice(-2)}`,
      `s3=${last.folded.slice(-3)}`,
      `guess=${last.guess}`,
      `shape=${last.shape}`,
    ]),
    ...prefixed('<', [`w=${before.folded}`, `guess=${before.guess}`]),
    ...prefixed('>', [`w=${after.folded}`, `guess=${after.guess}`]),
    ...scaled(0.6, [
      `<p=${before.folded.slice(0, 4)}`,
      `<s=${before.folded.slice(-3)}`,
      `>p1=${after.folded.slice(0, 1)}`,
      `>p3=${after.folded.slice(0, 3)}`,
      `<<${at(from - 2).folded}`,
      `>>${at(to + 1).folded}`,
    ]),
    ...scaled(
      0.3,
      around(words, from, to, NEARBY).map(({ folded }) => `near=${folded}`),
    ),
    ...otherNames(words, from, to),
    ...capitals.flatMap(({ profile }) => scaled(1.5 / capitals.length, profile)),
    ...inside.flatMap((word) => [
      ...scaled(0.7, [`has=${word.folded}`]),
      ...scaled(1 / inside.length, word.classFeatures),
      ...scaled(0.3 / Math.sqrt(inside.length), ngrams(`<${word.folded}>`, 3, 4)),
    ]),
  ];
}
