// Gives a role to each tier beneath the words. The tree tells the level, and evidence the role.
import { GlosskitError, type Problem } from '@glosskit/core';
import { type TierOptions } from '../shared/choices.js';
import { Choice, TIER_OPTIONS } from '../shared/evidence/choice.js';
import { chooseLabels } from '../shared/evidence/labels.js';
import type { Line } from '../shared/evidence/lines.js';
import { isGuessText } from '../shared/guess-notes.js';
import { below, childrenOn, isAssociation, isUnder, type Annotation, type Tier } from './graph.js';
import { baseName, isNamedBy, ownKey, type Key } from './names.js';
import {
  associates,
  filledSample,
  isEmpty,
  linesFrom,
  roleOf,
  samplesOf,
  sentencesShowing,
  spacedShare,
  subdivisions,
} from './samples.js';

/** One speaker's tiers, as they are given their roles. */
export interface Draft {
  /** Has one annotation for each sentence. */
  sentence: Tier;
  /** The tiers with one value for each sentence. */
  pool: Tier[];
  tiers: Map<Key, Tier>;
}

/** Version 1 gave its tier the type `guess` or `guess line`. Later marks have checksums. */
export function marksGuesses(tier: Tier): boolean {
  const sample = filledSample(tier).map(({ value }) => value);
  if (sample.some((value) => value.includes('#') && isGuessText(value))) return true;
  return /^guess( line)?(-\d+)?$/.test(tier.type) && sample.every(isGuessText);
}

const unused = ({ tiers }: Draft, candidates: readonly Tier[]): Tier[] => {
  const used = new Set(tiers.values());
  return candidates.filter((tier) => !used.has(tier) && !ownKey(tier));
};

/** The share of a tier's parents in which it has `count` annotations. */
function evenShare(tier: Tier, count: (parent: Annotation) => number): number {
  const parents = [...new Set(filledSample(tier).flatMap(({ parent }) => parent ?? []))];
  const even = parents.filter((parent) => childrenOn(parent, tier).length === count(parent));
  return parents.length === 0 ? 1 : even.length / parents.length;
}

/** The tiers with a value for each annotation of `holder`: beneath it, or beside it in order. */
function alignedWith(holder: Tier, options: TierOptions): Tier[] {
  const isAsked = (tier: Tier): boolean =>
    isNamedBy(options.glossTier, tier) || isNamedBy(options.posTier, tier);
  const siblings = isAssociation(holder) ? [] : (holder.parent?.children ?? []);
  const beside = siblings.filter((tier) => {
    if (tier === holder || isAssociation(tier) || tier.participant !== holder.participant)
      return false;
    if (isEmpty(tier)) return roleOf(tier) === 'gloss' || isAsked(tier);
    return isAsked(tier) || evenShare(tier, (parent) => childrenOn(parent, holder).length) >= 0.7;
  });
  const divided = subdivisions(holder).filter(
    (tier) => isAsked(tier) || roleOf(tier) === 'gloss' || evenShare(tier, () => 1) >= 0.7,
  );
  // A tier of notes is no line to be learnt or filled.
  const isNotes = (tier: Tier): boolean =>
    roleOf(tier) === 'note' || (!roleOf(tier) && spacedShare(tier) > 0.6);
  const all = [...associates(holder).slice(1), ...[...divided, ...beside].flatMap(associates)];
  return all.filter((tier) => isAsked(tier) || !isNotes(tier));
}

interface Level {
  choice: Choice;
  /** The lines of the tiers that are aligned with the holder. */
  lines: Line[];
  holder: Line;
}

function sortLevel(
  drafts: readonly Draft[],
  key: 'word' | 'morph',
  options: TierOptions,
): Level | undefined {
  const sources = drafts.flatMap((draft) => {
    const [holder, morph] = [draft.tiers.get(key), draft.tiers.get('morph')];
    if (!holder) return [];
    const isOwnLevel = (tier: Tier): boolean => key === 'morph' || !morph || !isUnder(tier, morph);
    const tiers = [holder, ...unused(draft, alignedWith(holder, options).filter(isOwnLevel))];
    return { sentences: sentencesShowing(draft.sentence, tiers), tiers, holder };
  });
  const samples = samplesOf(sources);
  if (samples.length === 0) return undefined;
  const all = linesFrom(samples, (upper) => upper === samples[0]);
  const [holder, ...lines] = all;
  const choice = new Choice(all, {}, 'tier');
  choice.roles.words = holder;
  const tiers = sources.flatMap((source) => source.tiers.slice(1));
  for (const role of ['gloss', 'partOfSpeech'] as const) {
    const given = tiers.find((tier) => isNamedBy(options[TIER_OPTIONS[role]], tier));
    if (given) choice.roles[role] = lines.find(({ name }) => name === baseName(given));
  }
  return { choice, lines, holder };
}

/** Whether a line's cells are cut where the holder's are, as `dog-PL` under `tavo-mi`. */
const dividesLike = (holder: Line, line: Line): boolean => (holder.fit(line).pieces ?? 0) >= 0.5;

export class WordTierChooser {
  constructor(
    private readonly drafts: readonly Draft[],
    private readonly options: TierOptions,
    private readonly problems: Problem[],
  ) {}

  choose(holdsMorphs: boolean): void {
    const hasMorphs = this.has('morph');
    if (hasMorphs) this.chooseGlossed('morph', () => true);
    const words = sortLevel(this.drafts, 'word', this.options);
    if (!words) return;
    if (hasMorphs) this.chooseBesideMorphs(words);
    else
      this.chooseGlossed(
        'word',
        (line) => holdsMorphs || (this.has('gloss') && dividesLike(words.holder, line)),
      );
  }

  private has(key: Key): boolean {
    return this.drafts.some(({ tiers }) => tiers.has(key));
  }

  private assign(key: Key, line: Line | undefined, level: 'word' | 'morph'): void {
    for (const draft of this.drafts) {
      const holder = draft.tiers.get(level);
      const tiers =
        holder && !draft.tiers.has(key) ? unused(draft, alignedWith(holder, this.options)) : [];
      const tier = tiers.find((own) => baseName(own) === line?.name);
      if (tier) draft.tiers.set(key, tier);
    }
  }

  private assignLines(
    lines: readonly Line[],
    level: 'word' | 'morph',
    isOfMorphs: (line: Line) => boolean,
  ): void {
    for (const line of lines) {
      const link = level === 'morph' && /^morph-(cf|hn)-/.exec(line.name)?.[1];
      if (link) this.assign(link === 'cf' ? 'entry' : 'homograph', line, level);
      this.assign(`${isOfMorphs(line) ? 'm' : 'w'}.${line.name}`, line, level);
    }
  }

  /** The level at which glosses are looked for first. */
  private chooseGlossed(key: 'word' | 'morph', isOfMorphs: (line: Line) => boolean): void {
    const level = sortLevel(this.drafts, key, this.options);
    if (!level) return;
    const { choice, lines, holder } = level;
    const { roles } = choice;
    const { glossTier } = this.options;
    // Glosses that are known to be elsewhere are not looked for here.
    const isGiven = ({ sentence }: Draft): boolean =>
      below(sentence).some((tier) => isNamedBy(glossTier, tier));
    const isElsewhere =
      (!roles.gloss && this.drafts.some((draft) => isGiven(draft))) ||
      this.drafts.every(({ tiers }) => tiers.has('gloss'));
    if (isElsewhere) roles.gloss = holder;
    try {
      chooseLabels(choice);
    } catch (error) {
      if (!(error instanceof GlosskitError) || glossTier === undefined) throw error;
      // The option has settled it for other speakers, whose tiers have other names.
      const candidates = error.candidates?.map((name) => `${glossTier},${name}`);
      this.problems.push({ ...error.toJSON(), code: 'unsure-choice', candidates });
    }
    const category = roles.partOfSpeech ?? roles.wordPartOfSpeech;
    if (!isElsewhere) this.assign('gloss', roles.gloss ?? roles.meaning, key);
    if (category) this.assign(isOfMorphs(category) ? 'pos' : 'word-pos', category, key);
    this.assignLines(lines, key, isOfMorphs);
    this.problems.push(...choice.problems);
  }

  private chooseBesideMorphs({ choice, lines, holder }: Level): void {
    const { roles } = choice;
    const [given, givenCategory] = [roles.gloss, roles.partOfSpeech];
    const isBeside = this.drafts
      .flatMap(({ tiers }) => tiers.get('morph') ?? [])
      .every(isAssociation);
    const isLeipzig = (line: Line): boolean => {
      if (line.named('meaning')) return false;
      return (
        (isBeside && line.named('gloss') > 0) ||
        (line.profile.labels > 0.05 && line.profile.marks > 0.1)
      );
    };
    this.assign('gloss', given, 'word');
    this.assign('pos', givenCategory, 'word');
    const glosses = lines.filter(
      (line) => line !== given && line.profile.categories < 0.5 && !line.spells(holder),
    );
    if (!this.has('gloss')) {
      const leipzig = glosses.filter(isLeipzig);
      const gloss = leipzig.length > 1 ? choice.named('gloss', leipzig) : leipzig.at(0);
      if (!gloss && leipzig.length > 1) throw choice.question('gloss', leipzig);
      this.assign('gloss', gloss, 'word');
    }
    const named = glosses.filter((line) => line.named('meaning', 'gloss'));
    const unnamed = glosses.filter(
      (line) => !line.hint.role && line.profile.types * 2 > holder.profile.types,
    );
    const meaning =
      named.find(({ hint }) => hint.isEnglish) ??
      named.at(0) ??
      (unnamed.length === 1 ? unnamed[0] : undefined);
    this.assign('meaning', meaning, 'word');
    const category =
      lines.find((line) => line.named('partOfSpeech', 'wordPartOfSpeech')) ??
      lines.find(({ profile }) => profile.categories >= 0.5);
    this.assign('word-pos', category, 'word');
    this.assignLines(lines, 'word', () => false);
  }
}
