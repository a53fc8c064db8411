// Shows tiers to the format-neutral evidence, as lines of cells.
import { splitAtSpaces } from '../labels.js';
import { hintOf, type LinesUp, type Role, type TierSample } from '../shared/evidence/index.js';
import { Line } from '../shared/evidence/lines.js';
import {
  descendantsOn,
  isAssociation,
  isUnder,
  valueAt,
  type Annotation,
  type Tier,
} from './graph.js';
import { baseName, languageOf, ownKey } from './names.js';

const SAMPLED = 200;
const MOST_SAMPLED = 1000;

export function filledSample({ annotations }: Tier, most = SAMPLED): Annotation[] {
  const step = Math.max(1, Math.floor(annotations.length / (most * 20)));
  const found: Annotation[] = [];
  for (let i = 0; i < annotations.length && found.length < most; i += step)
    if (annotations[i].value) found.push(annotations[i]);
  return found;
}

export const isEmpty = ({ annotations }: Tier): boolean => !annotations.some(({ value }) => value);

/** The role that a tier's name suggests, or else its type's. */
export const roleOf = (tier: Tier): Role | undefined =>
  hintOf(baseName(tier)).role ?? hintOf(tier.type).role;

export function spacedShare(tier: Tier): number {
  const sample = filledSample(tier);
  return sample.filter(({ value }) => /\S\s+\S/.test(value)).length / (sample.length || 1);
}

const oneToOne = new WeakMap<Tier, boolean>();

/** Whether a tier has one annotation for each of its parent's, as a line of a sentence does. */
export function isOneToOne(tier: Tier): boolean {
  if (isAssociation(tier) || !tier.parent) return isAssociation(tier);
  let isLine = oneToOne.get(tier);
  if (isLine === undefined) {
    const parents = new Set(tier.annotations.map(({ parent }) => parent));
    const isProse =
      spacedShare(tier) > 0.3 || (roleOf(tier) === 'translation' && tier.children.length === 0);
    // A single phrase under each paragraph is a sentence all the same.
    isLine = isProse && parents.size >= 0.95 * tier.annotations.length && !ownKey(tier);
    oneToOne.set(tier, isLine);
  }
  return isLine;
}

/** The top of a run of one-to-one tiers. */
export const anchorOf = (tier: Tier): Tier =>
  tier.parent && isOneToOne(tier) ? anchorOf(tier.parent) : tier;

/** A tier and all that hang from it one to one. */
export const associates = (tier: Tier): Tier[] => [
  tier,
  ...tier.children.filter(isOneToOne).flatMap(associates),
];

export const subdivisions = (tier: Tier): Tier[] =>
  associates(tier).flatMap(({ children }) => children.filter((child) => !isOneToOne(child)));

/** Annotations of a sentence tier, among them some that show each of `tiers`. */
export function sentencesShowing(sentence: Tier, tiers: readonly Tier[]): Annotation[] {
  const found = new Set(sentence.annotations.slice(0, SAMPLED / 2));
  for (const tier of tiers.filter((own) => isUnder(own, sentence))) {
    for (const annotation of filledSample(tier)) {
      let above: Annotation | undefined = annotation;
      while (above && above.tier !== sentence) above = above.parent;
      if (above && found.size < MOST_SAMPLED) found.add(above);
    }
  }
  return [...found];
}

/** One speaker's sentences, and the tiers to compare in them. */
export interface Source {
  sentences: readonly Annotation[];
  tiers: readonly Tier[];
  /** If given, each of its annotations gives one cell. Otherwise each word does. */
  holder?: Tier;
}

function cellsIn(sentence: Annotation, tier: Tier, holder: Tier | undefined): string[] {
  if (!holder) return descendantsOn(sentence, tier).flatMap(({ value }) => splitAtSpaces(value));
  const cells = descendantsOn(sentence, holder).map((own) => valueAt(own, tier));
  return cells.some(Boolean) ? cells : [];
}

/** Speakers' tiers of one name make one sample, so that all speakers are read alike. */
export function samplesOf(sources: readonly Source[]): TierSample[] {
  const firsts = new Map<string, Tier>();
  for (const tier of sources.flatMap(({ tiers }) => tiers))
    if (!firsts.has(baseName(tier))) firsts.set(baseName(tier), tier);
  return [...firsts].map(([name, first]) => ({
    name,
    aliases: [first.type],
    language: languageOf(first),
    cells: sources.flatMap(({ sentences, tiers, holder }) => {
      const tier = tiers.find((own) => baseName(own) === name);
      return sentences.map((sentence) => (tier ? cellsIn(sentence, tier, holder) : []));
    }),
  }));
}

export const linesFrom = (samples: readonly TierSample[], linesUp?: LinesUp): Line[] =>
  samples.map((sample, i) => new Line(sample, i, linesUp));

/** A line for each tier, over the annotations of `anchor`. */
export function linesUnder(anchor: Tier, tiers: readonly Tier[]): Line[] {
  const sentences = sentencesShowing(anchor, tiers);
  return linesFrom(tiers.flatMap((tier) => samplesOf([{ sentences, tiers: [tier] }])));
}
