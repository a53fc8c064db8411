import { GAP, isPunctuation, parseSegmentation } from '@glosskit/igt-format';
import type { Morph, Sentence, Word } from '@glosskit/igt-format';
import { formOf } from '../corpus/form.js';
import { glossOf } from '../corpus/gloss.js';
import type { CorpusModel } from '../model.js';
import type { Scorers } from '../scorers.js';
import { induceMorphs } from '../segmenting/induction.js';
import type { WordInContext } from '../segmenting/ranking.js';
import type { Limits, Segmentation } from '../segmenting/segmenter.js';
import type { Hypothesis } from './hypotheses.js';

/** The segmentations that a guess is chosen from, and those that a longer list may show. */
export const LIKELY: Limits = { most: 3, least: 0.1 };
export const POSSIBLE: Limits = { most: 6, least: 0.005 };
const ALL: Limits = { most: Infinity, least: 0 };
const IMPLAUSIBLE = 0.02;
const CONTENDER = 0.5;

/** Once the best segmentation is glossed: it, and those that might yet come near it. */
export function contenders(all: Segmentation[], first?: Hypothesis): Segmentation[] {
  if (all.length < 2 || !first) return all;
  const least = CONTENDER * first.probability * first.paths[0].confidence;
  return all.filter(({ probability }, rank) => rank === 0 || probability >= least);
}

const mayBeInside = ({ boundary }: Morph): boolean => boundary === '~' || boundary === '=';

/** Where `~` or `=` is part of a known morph, as in Tsez `iš~uti`, it is not a boundary. */
function regrouped(word: Word, { lexicon }: CorpusModel): Word {
  if (!word.morphs.some(mayBeInside)) return word;
  if (word.gloss !== undefined || word.morphs.some((morph) => morph.gloss !== undefined))
    return word;
  const morphs: Morph[] = [];
  for (const morph of word.morphs) {
    const last = morphs.at(-1);
    const form = last && mayBeInside(morph) ? last.form + morph.boundary + morph.form : '';
    if (last && form && lexicon.entry(formOf(form))) morphs[morphs.length - 1] = { ...last, form };
    else morphs.push(morph);
  }
  return morphs.length === word.morphs.length ? word : { ...word, morphs };
}

/** Divides the sentence into words and morphs as the corpus would, where that is still open. */
export function tokenized(sentence: Sentence, model: CorpusModel): Sentence {
  const { provisionalWords, ...rest } = sentence;
  if (!provisionalWords)
    return { ...rest, words: rest.words.map((word) => regrouped(word, model)) };
  const { punctuation, wordBreaks } = model.segmenter;
  const isRaw = (word: Word): boolean => word.morphs.length === 0 && word.gloss === undefined;
  const words = sentence.words.flatMap((word) =>
    isRaw(word)
      ? wordBreaks.split(word).flatMap((one) => punctuation.split(one))
      : regrouped(word, model),
  );
  return { ...rest, words };
}

/** Segments a word that a person has glossed as a whole, giving each gloss a morph. */
function fittedToGloss(
  model: CorpusModel,
  word: Word,
  gloss: string,
  options: Segmentation[],
): Segmentation {
  const glosses = parseSegmentation(gloss);
  const plausibility = ({ form }: Morph, i: number): number => {
    const wanted = glosses[i].form;
    if (wanted === GAP || model.lexicon.senseCount(form, wanted) > 0) return 1;
    // A person may well choose a synonym for a stem, but seldom a new label for an affix.
    if (!glossOf(wanted).isLexical) return IMPLAUSIBLE;
    return model.lexicon.entry(formOf(form)) ? 0.15 : 0.3;
  };
  const [best] = options
    .filter(({ morphs }) => morphs.length === glosses.length)
    .map(({ morphs, probability }) => ({
      morphs,
      probability,
      fit: morphs.reduce((product, morph, i) => product * plausibility(morph, i), 1),
    }))
    .sort((a, b) => b.probability * b.fit - a.probability * a.fit);
  let morphs = best?.morphs;
  if (!best || best.fit < IMPLAUSIBLE) {
    const core = model.segmenter.punctuation.core(word.form);
    const induction = induceMorphs([{ core, gloss }], (form, sense) =>
      model.lexicon.senseCount(form, sense),
    );
    let step = induction.next();
    while (!step.done) step = induction.next();
    morphs = step.value[0];
  }
  const glossed = morphs.map(({ form, infix, boundary }, i): Morph => {
    const isInfix = boundary === '<>' || glosses[i].boundary === '<>';
    const morph = {
      form,
      boundary: isInfix ? boundary : glosses[i].boundary,
      ...(infix && { infix }),
    };
    return glosses[i].form === GAP ? morph : { ...morph, gloss: glosses[i].form };
  });
  return { morphs: glossed, probability: best && best.fit >= IMPLAUSIBLE ? 1 : 0.5 };
}

/** A word's likeliest segmentations, or none if it is to be left as it is. */
export function segmentationsOf(
  model: CorpusModel,
  scorers: Scorers,
  inContext: WordInContext,
  limits = LIKELY,
): Segmentation[] {
  const { passage, word } = inContext;
  const { form, morphs, gloss } = word.source;
  const { segmenter } = model;
  if (morphs.length > 0) return gloss === undefined ? [{ morphs, probability: 1 }] : [];
  if (form.trim() === '') return [];
  if (isPunctuation(form) && gloss === undefined && !model.lexicon.entry(word.surface)) {
    const isGlossed = segmenter.punctuation.isGlossed;
    if (!isGlossed || passage.words.some(({ source }) => source.morphs.length > 0)) return [];
    return [{ morphs: [{ form, boundary: '' }], probability: 1 }];
  }
  if (gloss === undefined) return segmenter.segment(inContext, scorers.segmenting, limits);
  const options = segmenter.segment(inContext, scorers.segmenting, ALL);
  return [fittedToGloss(model, word.source, gloss, options)];
}
