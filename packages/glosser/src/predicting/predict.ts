import { assertWithinLimits, type Sentence, type Word } from '@glosskit/igt-format';
import { passageOf, type Passage } from '../corpus/passage.js';
import type { Pacer } from '../engine/pacer.js';
import { describeGlossLattice } from '../glossing/gloss-lattice.js';
import { Recurrence } from '../glossing/recurrence.js';
import { isFullyGlossed } from '../memory.js';
import type { CorpusModel, Scorers } from '../model.js';
import type { Segmentation, Survey } from '../segmenting/segmenter.js';
import { fillWord, type FillSettings } from './fill-word.js';
import { hypothesisOf, withLesson, type Hypothesis } from './hypotheses.js';
import { segmentationsOf, tokenized } from './segmentations.js';

interface Draft {
  given: Passage;
  /** For each word; empty for one that is left as it is. */
  segmentations: Segmentation[][];
  /** The sentence with each word's best segmentation. */
  best: Passage;
}

/** The sentence with each word's segmentation of the given rank, or else its best. */
function variantOf(given: Passage, segmentations: Segmentation[][], rank: number): Passage {
  const { source } = given;
  const words = source.words.map((word, i): Word => {
    const chosen = segmentations[i][rank] ?? segmentations[i].at(0);
    return !chosen || chosen.morphs === word.morphs
      ? word
      : { form: word.form, morphs: chosen.morphs };
  });
  const isSame = words.every((word, i) => word === source.words[i]);
  return isSame ? given : passageOf({ ...source, words }, given.translation);
}

function draftOf(model: CorpusModel, scorers: Scorers, given: Passage, survey: Survey): Draft {
  const isOpen = given.source.unalignedGloss === undefined;
  const segmentations = given.words.map((word) =>
    isOpen && !isFullyGlossed(word.source)
      ? segmentationsOf(model, scorers, given, word, survey)
      : [],
  );
  return { given, segmentations, best: variantOf(given, segmentations, 0) };
}

/** Glosses each rank of segmentations in one lattice, so that cost stays linear in the words. */
function hypothesesOf(
  model: CorpusModel,
  { glossing }: Scorers,
  recurrence: Recurrence,
  { given, segmentations, best }: Draft,
  pathCount: number,
): Hypothesis[][] {
  const hypotheses = segmentations.map((): Hypothesis[] => []);
  for (let rank = 0; segmentations.some((list) => list.length > rank); rank++) {
    const passage = rank === 0 ? best : variantOf(given, segmentations, rank);
    const isWanted = (word: number): boolean => segmentations[word].length > rank;
    const options = describeGlossLattice(
      model,
      recurrence,
      passage,
      glossing,
      ({ gloss, word }, at) => {
        if (gloss || rank === 0 || isWanted(word.index)) return gloss?.text;
        return hypotheses[word.index].at(0)?.paths[0].glosses[at - word.start];
      },
    );
    glossing.lattice.infer();
    for (const word of passage.words.filter(({ index }) => isWanted(index))) {
      const segmentation = segmentations[word.index][rank];
      hypotheses[word.index].push(
        hypothesisOf(segmentation, word, options, glossing.lattice, pathCount),
      );
    }
  }
  return hypotheses;
}

export async function predict(
  model: CorpusModel,
  scorers: Scorers,
  sentences: readonly Sentence[],
  settings: FillSettings,
  pacer: Pacer,
): Promise<Sentence[]> {
  sentences.forEach(assertWithinLimits);
  const passages: Passage[] = [];
  const proposals: Survey['proposals'] = new Map();
  await pacer.forEach('Reading words', sentences, (sentence) => {
    const passage = passageOf(
      sentence.unalignedGloss === undefined ? tokenized(sentence, model) : sentence,
    );
    passages.push(passage);
    for (const word of passage.words) {
      if (word.source.morphs.length === 0) model.segmenter.propose(word, proposals);
    }
  });
  const survey = model.segmenter.survey(proposals);
  const drafts: Draft[] = [];
  await pacer.forEach('Segmenting', passages, (passage) => {
    drafts.push(draftOf(model, scorers, passage, survey));
  });
  const recurrence = new Recurrence(
    drafts.map(({ best }) => best),
    model.lexicon,
  );
  const glossed: Sentence[] = [];
  await pacer.forEach('Glossing', drafts, (draft) => {
    const { given } = draft;
    const hypotheses = hypothesesOf(
      model,
      scorers,
      recurrence,
      draft,
      Math.max(3, settings.alternatives),
    );
    const words = given.words.map((word) => {
      const own = hypotheses[word.index];
      if (own.length === 0) return word.source;
      const lesson = word.source.gloss === undefined && model.corrections.lessonFor(given, word);
      const weighed = lesson ? withLesson(own, lesson, word.source.morphs) : own;
      return fillWord(model, word.source, weighed, settings);
    });
    glossed.push({ ...given.source, words });
  });
  return glossed;
}
