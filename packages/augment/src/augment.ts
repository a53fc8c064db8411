import { seededRandom, GlosskitError, type TaskOptions } from '@glosskit/core';
import { formatGloss, formatSegmentation } from '@glosskit/igt-format';
import { isPunctuation, matchKey, withoutGuesses } from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';
import { isAligned, skeletonizer, type StemRule } from './skeleton.js';
import { liftOut, setIn } from './surface.js';

export interface AugmentOptions extends TaskOptions {
  /** How many sentences to generate for each one in the corpus. Default: 3. */
  factor?: number;
  /** Default: 1. */
  seed?: number;
  /** Default: `lexical`. */
  stems?: StemRule;
}

/** The words that share a skeleton: for each gloss, its distinct forms. */
type Fillers = Word[][];

/** A sentence, with the fillers of each word that can be swapped. */
interface Template {
  sentence: Sentence;
  slots: (Fillers | undefined)[];
}

const glossKey = (word: Word): string => matchKey(formatGloss(word));

function fillersBySkeleton(
  corpus: readonly Sentence[],
  skeletonOf: (word: Word) => string | undefined,
): Map<string, Fillers> {
  const groups = new Map<string, Map<string, Map<string, Word>>>();
  for (const word of corpus.flatMap((sentence) => sentence.words)) {
    const skeleton = skeletonOf(word);
    if (skeleton === undefined) continue;
    const { bare } = liftOut(word);
    const glosses = groups.get(skeleton) ?? new Map<string, Map<string, Word>>();
    const gloss = glossKey(word);
    const forms = glosses.get(gloss) ?? new Map<string, Word>();
    forms.set(matchKey(`${bare.form} ${formatSegmentation(bare.morphs)}`), bare);
    groups.set(skeleton, glosses.set(gloss, forms));
  }
  return new Map(
    [...groups]
      .filter(([, glosses]) => glosses.size > 1)
      .map(([skeleton, glosses]) => [skeleton, [...glosses.values()].map((f) => [...f.values()])]),
  );
}

function templatesOf(corpus: readonly Sentence[], rule?: StemRule): Template[] {
  const skeletonOf = skeletonizer(corpus, rule);
  const fillers = fillersBySkeleton(corpus, skeletonOf);
  const isUsable = (word: Word): boolean =>
    isAligned(word) || (isPunctuation(word.form) && word.morphs.length <= 1);
  return corpus
    .filter(({ words, unalignedGloss }) => unalignedGloss === undefined && words.every(isUsable))
    .map((sentence) => ({
      sentence,
      slots: sentence.words.map((word) => fillers.get(skeletonOf(word) ?? '')),
    }))
    .filter(({ slots }) => slots.some(Boolean));
}

type Pick = <T>(items: readonly T[]) => T;

function fill({ sentence, slots }: Template, pick: Pick): Sentence {
  const draw = (word: Word, i: number): Word => {
    const fillers = slots[i];
    return fillers ? setIn(pick(pick(fillers)), liftOut(word).setting) : word;
  };
  let words: Word[];
  // Every slot has at least two glosses, so a draw that changes nothing is soon replaced.
  do words = sentence.words.map(draw);
  while (words.every((word, i) => !slots[i] || glossKey(word) === glossKey(sentence.words[i])));
  const text = words.map(({ form }) => form).join(' ');
  const copies = words.map((word) => ({ ...word, morphs: word.morphs.map((m) => ({ ...m })) }));
  return { text, words: copies, synthetic: true };
}

/**
 * Generates sentences by swapping affixed words for others with the same skeleton gloss (He et
 * al. 2023, section 2.1). Each is made when it is asked for, and the same seed gives the same ones.
 */
export function augment(
  sentences: readonly Sentence[],
  { factor = 3, seed = 1, stems, onProgress, signal }: AugmentOptions = {},
): Generator<Sentence, void> {
  if (!(factor >= 0)) {
    const message = `The factor cannot be ${factor}.`;
    throw new GlosskitError({ code: 'invalid-factor', message, remedy: 'Give 0 or more.' });
  }
  const attested = sentences.filter((sentence) => !sentence.synthetic).map(withoutGuesses);
  const total = Math.round(factor * attested.length);
  const templates = templatesOf(attested, stems);
  if (templates.length === 0 && factor > 0) {
    throw new GlosskitError({
      code: 'nothing-to-swap',
      message: 'No fully glossed sentence has a word that shares its affixes with another stem.',
      remedy: 'Give a larger corpus that is segmented and glossed.',
    });
  }
  const random = seededRandom(seed);
  const pick: Pick = (items) => items[Math.floor(random() * items.length)];
  return (function* () {
    for (let done = 1; done <= total; done++) {
      signal?.throwIfAborted();
      yield fill(pick(templates), pick);
      onProgress?.({ stage: 'Generating', done, total });
    }
  })();
}
