import type { Pacer } from '@glosskit/core';
import { Lattice } from '@glosskit/crf';
import {
  assertWithinLimits,
  type GlossOptions,
  type Sentence,
  type Word,
} from '@glosskit/igt-format';
import { reanalysed, type Passage } from '../corpus/passage.js';
import { Translation } from '../corpus/translation.js';
import { copyOf } from '@glosskit/igt-format/glossing';
import type { FeatureScorer } from '../engine/scorer.js';
import { Recurrence } from '../glossing/recurrence.js';
import { scoreGlossLattice } from '../glossing/score-lattice.js';
import { SentenceToGloss } from '../glossing/in-context.js';
import { isFullyGlossed } from '../memory.js';
import type { CorpusModel } from '../model.js';
import type { Scorers } from '../scorers.js';
import type { Limits, Segmentation } from '../segmenting/segmenter.js';
import { TextStems } from '../segmenting/text-stems.js';
import { Consensus } from './consensus.js';
import { hypothesisOf, withLesson, type Hypothesis, type RankedGloss } from './hypotheses.js';
import { contenders, LIKELY, POSSIBLE, segmentationsOf, tokenized } from './segmentations.js';

/** The guess always comes from a search for this many analyses. */
export const USUAL_PATHS = 3;

/** A sentence with each word's hypotheses: none for a word that is left as it is. */
export interface Analysed {
  sentence: Sentence;
  words: Hypothesis[][];
  /** From a second search, if more than the usual alternatives are wanted. */
  wider?: Hypothesis[][];
}

interface Draft {
  given: Passage;
  /** For each word; empty for one that is left as it is. */
  segmentations: Segmentation[][];
  /** The sentence with each word's best segmentation. */
  best: Passage;
}

/** The sentence with each word's segmentation of the given rank, or else its best. */
function variantOf(
  { vocabulary }: CorpusModel,
  given: Passage,
  segmentations: Segmentation[][],
  rank: number,
): Passage {
  const { source } = given;
  const words = source.words.map((word, i): Word => {
    const chosen = segmentations[i][rank] ?? segmentations[i].at(0);
    return !chosen || chosen.morphs === word.morphs
      ? word
      : Object.assign({}, word, { morphs: chosen.morphs });
  });
  const isSame = words.every((word, i) => word === source.words[i]);
  return isSame ? given : reanalysed(given, words, vocabulary);
}

function draftOf(
  model: CorpusModel,
  scorers: Scorers,
  given: Passage,
  text: TextStems,
  limits: Limits,
): Draft {
  const translation = new Translation(given.translation, model.lexicon);
  const segmentations = given.words.map((word) =>
    isFullyGlossed(word.source)
      ? []
      : segmentationsOf(model, scorers, { passage: given, word, translation, text }, limits),
  );
  return { given, segmentations, best: variantOf(model, given, segmentations, 0) };
}

const isLikely = ({ probability }: Segmentation, rank: number): boolean =>
  rank === 0 || (rank < LIKELY.most && probability >= LIKELY.least);

const narrowed = (draft: Draft): Draft => ({
  ...draft,
  segmentations: draft.segmentations.map((list) => list.filter(isLikely)),
});

/** Glosses each rank of segmentations in one lattice, so that cost stays linear in the words. */
function hypothesesOf(
  model: CorpusModel,
  { glossing }: Pick<Scorers, 'glossing'>,
  recurrence: Recurrence,
  { given, segmentations: all, best }: Draft,
  pathCount: number,
  lattice: Lattice,
): Hypothesis[][] {
  const translation = new Translation(given.translation, model.lexicon);
  const hypotheses = all.map((): Hypothesis[] => []);
  let segmentations = all;
  for (let rank = 0; segmentations.some((list) => list.length > rank); rank++) {
    const passage = rank === 0 ? best : variantOf(model, given, segmentations, rank);
    const settled = passage.tokens.map(({ gloss, word: { index, start } }, at) =>
      gloss || rank === 0 || segmentations[index].length > rank
        ? gloss
        : hypotheses[index].at(0)?.paths[0].glosses[at - start],
    );
    const sentence = new SentenceToGloss(model, recurrence, passage, translation);
    const columns = scoreGlossLattice(sentence, glossing, settled, pathCount, lattice);
    lattice.infer();
    for (const word of passage.words) {
      const segmentation = segmentations[word.index].at(rank);
      if (!segmentation) continue;
      hypotheses[word.index].push(
        hypothesisOf(segmentation, { passage, word }, columns, lattice, pathCount),
      );
    }
    if (rank === 0 && pathCount <= USUAL_PATHS)
      segmentations = all.map((list, i) => contenders(list, hypotheses[i].at(0)));
  }
  return hypotheses;
}

/** Each token's glosses, best first, in segmented passages. */
export function glossesOfMorphs(
  model: CorpusModel,
  glossing: FeatureScorer,
  passages: readonly Passage[],
  count: number,
): RankedGloss[][][] {
  const recurrence = new Recurrence(passages, model.lexicon);
  const lattice = new Lattice();
  return passages.map((given) => {
    const segmentations = given.words.map(({ source: { morphs } }) =>
      morphs.length > 0 ? [{ morphs, probability: 1 }] : [],
    );
    const draft = { given, segmentations, best: given };
    return hypothesesOf(model, { glossing }, recurrence, draft, count, lattice).flatMap(
      (hypotheses) => hypotheses.at(0)?.glosses ?? [[]],
    );
  });
}

/** Analyses copies of the sentences, and returns what `finish` makes of each. */
export async function analyseAll<T>(
  model: CorpusModel,
  sentences: readonly Sentence[],
  { alternatives = USUAL_PATHS }: GlossOptions,
  pacer: Pacer,
  finish: (analysed: Analysed) => T,
): Promise<T[]> {
  sentences.forEach(assertWithinLimits);
  const { scorers } = model;
  const stems = new TextStems(model.segmenter.morphology);
  const isWide = alternatives > USUAL_PATHS;
  const read: { sentence: Sentence; passages: Passage[] }[] = [];
  await pacer.forEach('Reading', sentences.map(copyOf), (given) => {
    const isOpen = given.unalignedGloss === undefined;
    const sentence = isOpen ? tokenized(given, model) : given;
    const passages = isOpen ? model.passagesOf(sentence) : [];
    read.push({ sentence, passages });
  });
  const all = read.flatMap(({ passages }) => passages);
  const isRaw = ({ morphs }: Word): boolean => morphs.length === 0;
  await pacer.forEach('Parsing', stems.keysOf(all, isRaw), (key) => stems.proposalsFor(key));
  await pacer.forEach('Comparing words', all, (passage) => stems.add(passage, isRaw));
  const drafts: { sentence: Sentence; pieces: Draft[] }[] = [];
  await pacer.forEach('Segmenting', read, ({ sentence, passages }) => {
    const limits = isWide ? POSSIBLE : LIKELY;
    drafts.push({
      sentence,
      pieces: passages.map((one) => draftOf(model, scorers, one, stems, limits)),
    });
  });
  const text = drafts.flatMap(({ pieces }) => pieces.map(({ best }) => best));
  const recurrence = new Recurrence(text, model.lexicon);
  const lattice = new Lattice();

  const search = (draft: Draft, pathCount: number): Hypothesis[][] =>
    hypothesesOf(model, scorers, recurrence, draft, pathCount, lattice);
  const consensus = new Consensus(model.lexicon);
  const usual = new Map<Draft, Hypothesis[][]>();
  await pacer.forEach('Glossing', drafts, ({ pieces }) => {
    for (const piece of pieces) {
      const found = search(isWide ? narrowed(piece) : piece, USUAL_PATHS);
      usual.set(piece, found);
      consensus.add(found);
    }
  });
  const settled = ({ given }: Draft, found: Hypothesis[][]): Hypothesis[][] =>
    consensus.revise(found).map((own, i) => {
      const word = given.words[i];
      const isOpen = own.length > 0 && word.source.gloss === undefined;
      const lesson = isOpen && model.corrections.lessonFor(given, word);
      return lesson ? withLesson(own, lesson, word.source.morphs) : own;
    });
  const results: T[] = [];
  await pacer.forEach('Choosing', drafts, ({ sentence, pieces }) => {
    const forAll = (find: (piece: Draft) => Hypothesis[][]): Hypothesis[][] =>
      pieces.length > 0
        ? pieces.flatMap((piece) => settled(piece, find(piece)))
        : sentence.words.map(() => []);
    const wider = isWide ? forAll((piece) => search(piece, alternatives)) : undefined;
    results.push(finish({ sentence, words: forAll((piece) => usual.get(piece) ?? []), wider }));
  });
  return results;
}
