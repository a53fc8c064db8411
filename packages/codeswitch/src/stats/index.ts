import { GlosskitError } from '@glosskit/core';
import { plainHeading } from '../corpus/headings.js';
import { Counter, type WordCounters } from '../counter.js';
import { sum } from '../features/feature.js';
import type { Sentence } from '../model.js';
import { burstiness, mIndex } from './indices.js';
import { Languages } from './languages.js';
import { Tally } from './tally.js';

export interface StatsOptions {
  /** The labels that are languages. By default, all but those such as `other`, `ne` and `mix`. */
  languages?: readonly string[];
  /** The fields to group the sentences by, such as `speaker`. */
  by?: readonly string[];
  /** Reads sentences with the same `file` field as one stream, so that a switch can fall between two. */
  acrossSentences?: boolean;
  /** How many words each list has at most. Default 10. */
  top?: number;
}

export interface WordCount {
  word: string;
  language: string;
  count: number;
}

export interface SpanLengths {
  spans: number;
  mean: number;
  /** How many spans have each length. */
  lengths: Record<number, number>;
}

export interface Stats {
  sentences: number;
  /** Those with tokens of more than one language. */
  mixedSentences: number;
  tokens: number;
  /** The tokens of each language. */
  languages: Record<string, number>;
  /** The tokens of no language, by their label. */
  passedOver: Record<string, number>;
  unlabelled: number;
  /** The share of the language labels that a model gave, from 0 to 1. */
  guessedShare: number;
  switchPoints: number;
  switches: { from: string; to: string; count: number }[];
  spanLengths: Record<string, SpanLengths>;
  mIndex: number;
  iIndex: number;
  /** The mean over all sentences, and over the mixed ones. */
  cmi: number;
  cmiOfMixed: number;
  /** Null with fewer than two spans. */
  burstiness: number | null;
  loans: WordCount[];
  mixedWords: WordCount[];
  beforeSwitch: WordCount[];
}

export interface GroupStats extends Stats {
  /** Its value in each field of `by`, joined by ` / `. Empty for the sentences that have none. */
  group: string;
}

export interface CorpusStats extends Stats {
  by?: string[];
  groups?: GroupStats[];
}

const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);
let collator: Intl.Collator | undefined;
/** Made on first use, since that takes as long as tagging a page. */
const inOrder = (a: string, b: string): number =>
  (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b);

function commonest(counters: WordCounters, top: number): WordCount[] {
  return [...counters]
    .flatMap(([language, words]) =>
      Array.from(words, ([word, count]) => ({ word, language, count })),
    )
    .sort((a, b) => b.count - a.count)
    .slice(0, top);
}

function statsOf(
  sentences: readonly Sentence[],
  scheme: Languages,
  { acrossSentences, top = 10 }: StatsOptions,
): Stats {
  const tally = new Tally(scheme);
  sentences.forEach((sentence, at) => {
    tally.add(sentence);
    if (!acrossSentences || sentences[at + 1]?.fields?.file !== sentence.fields?.file)
      tally.endSpan();
  });
  tally.endSpan();
  const counts = scheme.names.map((language) => tally.languages.get(language) ?? 0);
  const switches = commonest(tally.switches, Infinity).map(({ language, word, count }) => ({
    from: language,
    to: word,
    count,
  }));
  const switchPoints = sum(switches.map(({ count }) => count));
  const allSpans = new Counter<number>();
  const spanLengths = scheme.names.map((language, at): [string, SpanLengths] => {
    const lengths = tally.spans.get(language) ?? new Counter<number>();
    lengths.forEach((count, length) => allSpans.add(length, count));
    return [
      language,
      {
        spans: lengths.total(),
        mean: ratio(counts[at], lengths.total()),
        lengths: Object.fromEntries(lengths),
      },
    ];
  });
  return {
    sentences: tally.sentences,
    mixedSentences: tally.mixedSentences,
    tokens: tally.tokens,
    languages: Object.fromEntries(scheme.names.map((language, at) => [language, counts[at]])),
    passedOver: Object.fromEntries(tally.passedOver),
    unlabelled: tally.tokens - tally.labelled,
    guessedShare: ratio(tally.guessed, tally.labelled),
    switchPoints,
    switches,
    spanLengths: Object.fromEntries(spanLengths),
    mIndex: mIndex(counts),
    iIndex: ratio(switchPoints, tally.pairs),
    cmi: ratio(tally.cmiSum, tally.sentences),
    cmiOfMixed: ratio(tally.cmiSum, tally.mixedSentences),
    burstiness: burstiness(allSpans),
    loans: commonest(tally.loans, top),
    mixedWords: commonest(tally.mixedWords, top),
    beforeSwitch: commonest(tally.beforeSwitch, top),
  };
}

export const fieldNamesOf = (sentences: readonly Sentence[]): string[] => [
  ...new Set(sentences.flatMap(({ fields = {} }) => Object.keys(fields))),
];

/** Gives a sentence's value in a field, whatever the case of its name in each file. */
export function fieldReader(
  sentences: readonly Sentence[],
  field: string,
): (sentence: Sentence) => string {
  const names = fieldNamesOf(sentences);
  const matches = names.filter(
    (name) => name === field || plainHeading(name) === plainHeading(field),
  );
  if (matches.length === 0 && sentences.length > 0) {
    throw new GlosskitError({
      code: 'unknown-choice',
      message: `No sentence has a field or column called "${field}".`,
      remedy: 'Choose another.',
      option: 'by',
      candidates: names.slice(0, 50),
    });
  }
  return ({ fields = {} }) => {
    const name = matches.find((each) => Object.hasOwn(fields, each));
    return name === undefined ? '' : fields[name].normalize();
  };
}

export function groupBy(
  sentences: readonly Sentence[],
  keyOf: (sentence: Sentence) => string,
): Map<string, Sentence[]> {
  const groups = new Map<string, Sentence[]>();
  for (const sentence of sentences) {
    const key = keyOf(sentence);
    if (!groups.get(key)?.push(sentence)) groups.set(key, [sentence]);
  }
  return groups;
}

/**
 * Counts languages and switches, and computes the mixing indices. Tokens of no language, such as
 * names and punctuation, are passed over and make no switch.
 *
 * @example
 * mixingStats(tagged, { by: ['speaker'] }).groups; // [{ group: 'ana', mIndex: 0.92, … }, …]
 */
export function mixingStats(
  sentences: readonly Sentence[],
  options: StatsOptions = {},
): CorpusStats {
  const scheme = new Languages(sentences, options.languages);
  const overall = statsOf(sentences, scheme, options);
  if (!options.by?.length) return overall;
  const readers = options.by.map((field) => fieldReader(sentences, field));
  const groups = [
    ...groupBy(sentences, (sentence) => readers.map((read) => read(sentence)).join(' / ')),
  ]
    .sort(([a], [b]) => inOrder(a, b))
    .map(([group, own]) => ({ group, ...statsOf(own, scheme, options) }));
  return { ...overall, by: [...options.by], groups };
}
