import type { Pacer } from '@glosskit/core';
import { Lattice } from '@glosskit/crf';
import { assertWithinLimits, type Sentence, type Word } from '@glosskit/igt-format';
import { passageOf, type Passage } from '../corpus/passage.js';
import { piecesOf } from '../corpus/pieces.js';
import { Translation } from '../corpus/translation.js';
import { Recurrence } from '../glossing/recurrence.js';
import { scoreGlossLattice } from '../glossing/score-lattice.js';
import { SentenceToGloss } from '../glossing/in-context.js';
import { isFullyGlossed } from '../memory.js';
import type { CorpusModel, Scorers } from '../model.js';
import type { Proposer, Segmentation } from '../segmenting/segmenter.js';
import { fillWord, type FillSettings } from './fill-word.js';
import { hypothesisOf, withLesson, type Hypothesis } from './hypotheses.js';
import { withMoreAlternatives } from './more-alternatives.js';
import { segmentationsOf, tokenized } from './segmentations.js';

/** The guess always comes from a search for this many analyses. */
const USUAL_PATHS = 3;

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

function draftOf(model: CorpusModel, scorers: Scorers, given: Passage, propose: Proposer): Draft {
  const translation = new Translation(given.translation, model.lexicon);
  const segmentations = given.words.map((word) =>
    isFullyGlossed(word.source)
      ? []
      : segmentationsOf(model, scorers, { passage: given, word, translation }, propose),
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
  lattice: Lattice,
): Hypothesis[][] {
  const translation = new Translation(given.translation, model.lexicon);
  const hypotheses = segmentations.map((): Hypothesis[] => []);
  for (let rank = 0; segmentations.some((list) => list.length > rank); rank++) {
    const passage = rank === 0 ? best : variantOf(given, segmentations, rank);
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
  const propose = model.segmenter.proposer();
  const drafts: { sentence: Sentence; pieces: Draft[] }[] = [];
  await pacer.forEach('Segmenting', sentences, (given) => {
    const isOpen = given.unalignedGloss === undefined;
    const sentence = isOpen ? tokenized(given, model) : given;
    const pieces = isOpen ? piecesOf(sentence) : [];
    drafts.push({
      sentence,
      pieces: pieces.map((piece) => draftOf(model, scorers, passageOf(piece), propose)),
    });
  });
  const text = drafts.flatMap(({ pieces }) => pieces.map(({ best }) => best));
  const recurrence = new Recurrence(text, model.lexicon);
  const lattice = new Lattice();

  const search = (draft: Draft, pathCount: number): Word[] => {
    const limited = { ...settings, alternatives: Math.min(pathCount, settings.alternatives) };
    const hypotheses = hypothesesOf(model, scorers, recurrence, draft, pathCount, lattice);
    return draft.given.words.map((word) => {
      const { source } = word;
      const own = hypotheses[word.index];
      if (own.length === 0) return source;
      const lesson = source.gloss === undefined && model.corrections.lessonFor(draft.given, word);
      return fillWord(
        model,
        source,
        lesson ? withLesson(own, lesson, source.morphs) : own,
        limited,
      );
    });
  };
  const fill = (draft: Draft): Word[] => {
    const words = search(draft, USUAL_PATHS);
    if (settings.alternatives <= USUAL_PATHS) return words;
    const wider = search(draft, settings.alternatives);
    return words.map((word, i) => withMoreAlternatives(word, wider[i], settings.alternatives));
  };
  const glossed: Sentence[] = [];
  await pacer.forEach('Glossing', drafts, ({ sentence, pieces }) => {
    glossed.push({ ...sentence, words: pieces.length > 0 ? pieces.flatMap(fill) : sentence.words });
  });
  return glossed;
}
