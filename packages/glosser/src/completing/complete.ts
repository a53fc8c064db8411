import { GlosskitError } from '@glosskit/core';
import { Lattice } from '@glosskit/crf';
import { assertWithinLimits, matchKey, UNKNOWN_GLOSS } from '@glosskit/igt-format';
import type { ScoredGloss, Sentence, Word } from '@glosskit/igt-format';
import { passageOf } from '../corpus/passage.js';
import { piecesOf } from '../corpus/pieces.js';
import { Translation } from '../corpus/translation.js';
import { MorphInContext, NEW, SentenceToGloss } from '../glossing/in-context.js';
import { Recurrence } from '../glossing/recurrence.js';
import { scoreGlossLattice, SOME_STEM } from '../glossing/score-lattice.js';
import type { CorpusModel } from '../model.js';
import { segmentationsOf } from '../predicting/segmentations.js';
import { TextStems } from '../segmenting/text-stems.js';
import { guessesAsNew } from './as-new.js';
import { fallbackGlosses } from './fallback.js';
import { addTo, type Weighed } from './word-completions.js';

export interface CompleteOptions {
  /** The word's index in the sentence and the morph's in the word, from 0. */
  word: number;
  morph: number;
  /** What has been typed of the gloss. Capitals count. */
  prefix?: string;
  /** The most glosses to return. The default is 10. */
  limit?: number;
}

const DEFAULT_LIMIT = 10;
/** Only so near a word is analysed, which keeps the answer quick in a long sentence. */
const SEGMENTED_WORDS = 12;
const GLOSSED_WORDS = 2;
const KEPT_CANDIDATES = 30;
/** However sure the model is, a person who types something else knows better. */
const LEAST_DOUBT = 0.002;
/** The chance of a gloss that no source has, and how much of it is left by each letter typed. */
const UNFORESEEN = 0.3;
const LEFT_BY_LETTER = 0.15;

/** The word without a model's glosses, nor that of the morph in question. */
function reopened(word: Word, asked: number): Word {
  const morphs = word.morphs.map((morph, i) =>
    i === asked || morph.origin === 'model' ? { ...morph, gloss: undefined } : morph,
  );
  return { ...word, morphs, gloss: undefined };
}

function locate(model: CorpusModel, given: Sentence, asked: CompleteOptions): MorphInContext {
  const { lexicon, vocabulary, segmenter } = model;
  const words = given.words.map((word, i) => reopened(word, i === asked.word ? asked.morph : -1));
  const pieces = piecesOf({ ...given, words });
  const piece = pieces.find((one) => one.words.includes(words[asked.word])) as Sentence;
  const index = piece.words.indexOf(words[asked.word]);
  const raw = passageOf(piece, vocabulary);
  const translation = new Translation(raw.translation, lexicon);
  const text = new TextStems(segmenter.morphology);
  const segmented = raw.words.map((word): Word => {
    if (Math.abs(word.index - index) > SEGMENTED_WORDS) return word.source;
    const found = segmentationsOf(model, model.scorers, { passage: raw, word, translation, text });
    return { ...word.source, morphs: found.at(0)?.morphs ?? word.source.morphs };
  });
  const passage = passageOf({ ...piece, words: segmented }, vocabulary, raw.translation);
  const recurrence = new Recurrence([passage], lexicon);
  const sentence = new SentenceToGloss(model, recurrence, passage, translation);
  return new MorphInContext(sentence, passage.words[index].start + asked.morph);
}

/** The glosses that the model weighs for the morph, and the probability that they leave over. */
function candidatesOf(
  model: CorpusModel,
  { sentence, at, token }: MorphInContext,
): [Weighed, number] {
  const settled = sentence.passage.tokens.map(({ gloss, word }, other) =>
    gloss || Math.abs(word.index - token.word.index) <= GLOSSED_WORDS
      ? gloss
      : (sentence.entries[other]?.senses[0].gloss ?? SOME_STEM),
  );
  const lattice = new Lattice();
  const columns = scoreGlossLattice(
    sentence,
    model.scorers.glossing,
    settled,
    KEPT_CANDIDATES,
    lattice,
  );
  lattice.infer();
  const weighed: Weighed = new Map();
  let left = 1;
  columns[at].glosses.forEach(({ text }, i) => {
    const probability = lattice.nodeMarginals[lattice.nodeStarts[at] + i];
    weighed.set(text, probability);
    left -= probability;
  });
  return [weighed, Math.max(LEAST_DOUBT, left)];
}

/** Ranks the glosses that start with a prefix. Their confidence takes the prefix as right. */
export function complete(
  model: CorpusModel,
  sentence: Sentence,
  options: CompleteOptions,
): ScoredGloss[] {
  assertWithinLimits(sentence);
  const { word, morph: index, limit = DEFAULT_LIMIT } = options;
  if (!(sentence.words[word] as Word | undefined)?.morphs[index]) {
    throw new GlosskitError({
      code: 'no-such-morph',
      message: `The sentence has no morph ${index} in word ${word}.`,
      remedy: 'Segment the word first, and count words and morphs from 0.',
    });
  }
  const prefix = matchKey(options.prefix ?? '');
  const morph = locate(model, sentence, options);
  const [weighed, doubt] = candidatesOf(model, morph);
  const asNew =
    morph.familiarity === NEW ? morph : new MorphInContext(morph.sentence, morph.at, NEW);
  const [guesses, unguessed] = guessesAsNew(asNew, model.scorers.glossing, prefix);
  // For a new morph, the lattice has weighed most of these already.
  const isNew = asNew === morph;
  for (const [text, probability] of guesses)
    if (!isNew || !weighed.has(text)) addTo(weighed, text, (isNew ? 1 : doubt) * probability);
  const left = isNew ? doubt : doubt * unguessed;
  for (const [text, probability] of fallbackGlosses(asNew, prefix))
    addTo(weighed, text, left * probability);
  for (const { gloss, count } of morph.entry?.senses ?? [])
    if (!weighed.has(gloss.text) || count < morph.morphCount / 20)
      addTo(weighed, gloss.text, (doubt * count) / (count + 4));

  const isWanted = (text: string): boolean =>
    text.startsWith(prefix) && text !== '' && (text !== UNKNOWN_GLOSS || prefix !== '');
  const matching = [...weighed].filter(([text]) => isWanted(text));
  const unforeseen = left * UNFORESEEN * LEFT_BY_LETTER ** prefix.length;
  const total = matching.reduce((sum, [, weight]) => sum + weight, unforeseen) || 1;
  return matching
    .sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))
    .slice(0, limit)
    .map(([text, weight]) => ({
      gloss: model.spell(text),
      confidence: Math.floor((1e4 * weight) / total) / 1e4,
    }));
}
