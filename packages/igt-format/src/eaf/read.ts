import { splitAtSpaces } from '../labels.js';
import type { Sentence, Word } from '../model.js';
import { sentenceOfLines } from '../shared/analysis-lines.js';
import { morphsOfCells, type Cell } from '../shared/cells.js';
import { applyGuessMark } from '../shared/guess-marks.js';
import { groupItems, unsegmentedWord, wordOfItems } from '../shared/items.js';
import type { Tiers } from '../tiers.js';
import { childrenOn, type Annotation, type Graph, type Tier } from './graph.js';
import type { Layout } from './layout.js';

/** A word, with its annotations on the word tier and those that hold its cells. */
export interface TierWord {
  word: Word;
  annotations: Annotation[];
  holders: Annotation[];
  cells: Cell[];
}

export interface TierSentence {
  layout: Layout;
  annotation: Annotation;
  sentence: Sentence;
  words: TierWord[];
}

/** The annotations on `tier` that are `from`, or hang from it. */
export function descendantsOn(from: Annotation, tier: Tier | undefined): Annotation[] {
  if (!tier) return [];
  if (tier === from.tier) return [from];
  return descendantsOn(from, tier.parent).flatMap((parent) => childrenOn(parent, tier));
}

/** A morph with several gloss annotations has them joined, by Leipzig rule 4. */
export function valueOn(from: Annotation, tier: Tier | undefined, joiner = '.'): string {
  return descendantsOn(from, tier)
    .map(({ value }) => value)
    .filter(Boolean)
    .join(joiner);
}

export function linesOf(annotation: Annotation, layout: Layout): Tiers {
  return {
    text: valueOn(annotation, layout.text),
    segmentation: valueOn(annotation, layout.morph),
    gloss: valueOn(annotation, layout.gloss),
  };
}

function readWord(annotations: Annotation[], layout: Layout): TierWord {
  const [first] = annotations;
  const isDivided = layout.shape === 'morphs';
  const holders = isDivided ? descendantsOn(first, layout.morph) : annotations;
  const cells = holders.map((holder) => ({
    form: layout.morph ? valueOn(holder, layout.morph) : holder.value,
    gloss: valueOn(holder, layout.gloss),
    partOfSpeech: valueOn(holder, layout.partOfSpeech),
  }));
  let word: Word;
  if (isDivided) word = { form: first.value, morphs: morphsOfCells(cells) };
  else if (!layout.items) word = unsegmentedWord(first.value, cells[0].gloss);
  else word = wordOfItems(cells, layout.items);
  if (layout.morph) word.form = first.value;
  applyGuessMark(word, valueOn(first, layout.guess));
  return { word, annotations, holders, cells };
}

function readSentence(annotation: Annotation, layout: Layout): TierSentence {
  const items = descendantsOn(annotation, layout.word).filter(
    ({ value, children }) => value || children.size > 0,
  );
  const groups = groupItems(
    items.map((item) => ({ form: item.value, gloss: valueOn(item, layout.gloss) })),
    layout.morph ? 'words' : (layout.items ?? 'words'),
  );
  const words = groups.map((group) =>
    readWord(
      group.map((i) => items[i]),
      layout,
    ),
  );
  const text = valueOn(annotation, layout.text) || words.map(({ word }) => word.form).join(' ');
  let sentence: Sentence = { text, words: words.map(({ word }) => word) };
  if (layout.shape === 'lines') {
    sentence = sentenceOfLines(linesOf(annotation, layout), valueOn(annotation, layout.guess));
  } else if (words.length === 0 && text !== '') {
    sentence.words = splitAtSpaces(text).map((form) => ({ form, morphs: [] }));
    sentence.provisionalWords = true;
  }
  const translation = valueOn(annotation, layout.translation);
  const speaker = layout.sentence.participant;
  if (translation) sentence.translation = translation;
  sentence.id = valueOn(annotation, layout.reference) || annotation.id;
  sentence.line = annotation.wrapper?.line;
  if (speaker) sentence.metadata = { speaker };
  return { layout, annotation, sentence, words };
}

/** Every speaker's sentences, in the order in which they were spoken. */
export function readSentences({ times }: Graph, layouts: readonly Layout[]): TierSentence[] {
  const startOf = (annotation: Annotation | undefined): number =>
    annotation ? (times.get(annotation.slots?.[0] ?? '') ?? startOf(annotation.parent)) : 0;
  const inOrder = (tier: Tier): Annotation[] =>
    tier.parent
      ? inOrder(tier.parent).flatMap((parent) => childrenOn(parent, tier))
      : tier.annotations;
  return layouts
    .flatMap((layout) =>
      inOrder(layout.sentence).map((annotation) => readSentence(annotation, layout)),
    )
    .sort((a, b) => startOf(a.annotation) - startOf(b.annotation));
}
