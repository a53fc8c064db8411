import { matchKey } from '../labels.js';
import { ambiguous, notInFile, type TierOptions } from '../shared/choices.js';
import { isGuessText } from '../shared/guess-notes.js';
import { kindOfItems, type ItemKind, type ItemOptions } from '../shared/items.js';
import { isAssociation, isSubdivision, type Tier } from './graph.js';
import { baseName, isEnglish, roleOf, type Role } from './names.js';

export interface EafOptions extends TierOptions, ItemOptions {}

/** The tiers that hold one speaker's sentences. Those that are missing are added when needed. */
export interface Layout {
  /**
   * `morphs`: words are divided into morphs, which have the glosses. `items`: the word tier has
   * glosses itself. `lines`: each sentence has a whole line of morphs or glosses.
   */
  shape: 'morphs' | 'items' | 'lines';
  /** For `items`: whether they are segmented words or morphs. Whole words are neither. */
  items?: ItemKind;
  /** Has one annotation for each sentence. */
  sentence: Tier;
  reference?: Tier;
  text?: Tier;
  word?: Tier;
  morph?: Tier;
  gloss?: Tier;
  partOfSpeech?: Tier;
  translation?: Tier;
  guess?: Tier;
}

const filled = (tier: Tier): number => tier.annotations.filter(({ value }) => value).length;

/** The top of a run of one-to-one tiers. */
export function anchorOf(tier: Tier): Tier {
  return tier.parent && isAssociation(tier) ? anchorOf(tier.parent) : tier;
}

/** A tier and all that hang from it one to one. */
function associates(tier: Tier): Tier[] {
  return [tier, ...tier.children.filter(isAssociation).flatMap(associates)];
}

const subdivisions = (tier: Tier): Tier[] =>
  associates(tier).flatMap(({ children }) => children.filter(isSubdivision));

/** Whether its annotations are mostly single tokens from the text of their parents. */
function repeatsParent({ annotations }: Tier): boolean {
  const key = (text = ''): string => matchKey(text).toLowerCase().replace(/[-=]/g, '');
  const sample = annotations.slice(0, 200);
  return (
    sample.filter(({ value, parent }) => value && key(parent?.value).includes(key(value))).length *
      2 >
    sample.length
  );
}

function marksGuesses(tier: Tier): boolean {
  return roleOf(tier) === 'guess' && tier.annotations.every(({ value }) => isGuessText(value));
}

function holdsWords(tier: Tier): boolean {
  const spaced = tier.annotations.filter(({ value }) => /\s/.test(value)).length;
  if (!isSubdivision(tier) || spaced * 4 > tier.annotations.length) return false;
  const role = roleOf(tier);
  if (role === 'text') return !subdivisions(tier).some((child) => roleOf(child) === 'word');
  if (role) return role === 'word' || role === 'morph';
  return (
    repeatsParent(tier) ||
    subdivisions(tier).some((child) => roleOf(child) === 'morph' || repeatsParent(child))
  );
}

class TierChooser {
  constructor(
    private readonly tiers: readonly Tier[],
    private readonly options: EafOptions,
  ) {}

  /** The candidates that an option names, in full or without `@speaker`. */
  named(option: keyof TierOptions, candidates: readonly Tier[]): Tier[] | undefined {
    const given = this.options[option];
    if (given === undefined) return undefined;
    const names = [given, ...given.split(',').map((name) => name.trim())];
    return candidates.filter((tier) => names.includes(tier.id) || names.includes(baseName(tier)));
  }

  /** `unnamed` are the tiers that their place alone suggests. */
  one(
    role: Role,
    option: keyof TierOptions,
    candidates: Tier[],
    unnamed: Tier[] = [],
  ): Tier | undefined {
    const named = this.named(option, candidates);
    if (named) return named.at(0);
    let pool = candidates.filter((tier) => roleOf(tier) === role);
    if (pool.length === 0) pool = unnamed.filter((tier) => roleOf(tier) === undefined);
    const most = Math.max(...pool.map(filled));
    const rivals = pool.filter((tier) => filled(tier) * 2 >= most);
    const chosen = rivals.find(isEnglish);
    const isVital = role === 'gloss' || role === 'morph' || role === 'text';
    if (chosen || rivals.length < 2 || !isVital) return chosen ?? rivals.at(0);
    throw ambiguous(
      `tier holds the ${role === 'text' ? 'text' : `${role} line`}`,
      option,
      rivals.map(baseName),
    );
  }

  wordTiers(): Tier[] {
    const named = this.named('wordTier', this.tiers.filter(isSubdivision));
    if (named) return named;
    const search = (tier: Tier): Tier[] => {
      const below = subdivisions(tier);
      const words = below.filter(holdsWords);
      const ranked = [
        words.filter((word) => subdivisions(word).length > 0),
        words.filter((word) => roleOf(word) !== 'morph'),
        words,
      ];
      const rivals = ranked.find((list) => list.length > 0) ?? [];
      // Several speakers may hang from one tier; two word tiers of one speaker are a real choice.
      const speakers = new Set(rivals.map((word) => word.participant ?? word.id.split('@')[1]));
      if (speakers.size < rivals.length)
        throw ambiguous('tier holds the words', 'wordTier', rivals.map(baseName));
      return rivals.length > 0 ? rivals : below.flatMap(search);
    };
    return this.tiers.filter((tier) => !tier.parent).flatMap(search);
  }

  /** The sentence tiers of speakers who have no word tier. */
  textTiers(words: readonly Tier[]): Tier[] {
    const taken = new Set<Tier>();
    const takeBelow = (tier: Tier): void => {
      taken.add(tier);
      tier.children.forEach(takeBelow);
    };
    for (const word of words) {
      takeBelow(anchorOf(word.parent ?? word));
      for (let above = word.parent; above; above = above.parent) taken.add(above);
    }
    const free = this.tiers.filter((tier) => !taken.has(tier));
    const named = this.named('textTier', free);
    if (named) return named;
    const anchors = free.filter(
      (tier) => !isAssociation(tier) && filled(tier) + tier.children.length > 0,
    );
    const found = anchors.flatMap(
      (anchor) => this.one('text', 'textTier', associates(anchor).filter(filled)) ?? [],
    );
    const unnamed = anchors.filter(
      (tier) =>
        !tier.parent &&
        filled(tier) &&
        !roleOf(tier) &&
        !found.some((text) => anchorOf(text) === tier),
    );
    const isTranslated = (tier: Tier): boolean =>
      associates(tier).some((other) => ['translation', 'gloss'].includes(roleOf(other) ?? ''));
    const spoken = [...found, ...unnamed.filter(isTranslated)];
    const models = [...spoken, ...words.flatMap((word) => word.parent ?? [])];
    const isLike = (tier: Tier): boolean =>
      models.some(
        (model) =>
          baseName(model) === baseName(tier) ||
          (model.type === tier.type &&
            Boolean(tier.participant) &&
            model.participant !== tier.participant),
      );
    if (models.length > 0)
      return [...spoken, ...unnamed.filter((tier) => !isTranslated(tier) && isLike(tier))];
    const speakers = new Set(unnamed.map((tier) => tier.participant || ''));
    const hasText = this.tiers.some(filled);
    if (!hasText || (unnamed.length > 0 && speakers.size === unnamed.length)) return unnamed;
    throw ambiguous('tier holds the text', 'textTier', this.tiers.filter(filled).map(baseName));
  }

  wordLayout(word: Tier): Layout {
    const layout = this.sentenceLayout(word.parent ?? word);
    const beside = associates(word).slice(1);
    const below = subdivisions(word);
    const isMorphs = roleOf(word) === 'morph' && below.every((tier) => roleOf(tier) === 'gloss');
    const morph = isMorphs
      ? undefined
      : this.one('morph', 'morphTier', [...below, ...beside], below);
    const guess = beside.find(marksGuesses);
    const holder = morph && isSubdivision(morph) ? morph : word;
    const under = [...associates(holder).slice(1), ...subdivisions(holder)].filter(
      (tier) => tier !== morph,
    );
    const gloss = this.one('gloss', 'glossTier', under, (morph?.children ?? []).filter(filled));
    const partOfSpeech = holder === morph ? this.one('partOfSpeech', 'posTier', under) : undefined;
    const tiers = { ...layout, word, morph, gloss, partOfSpeech, guess };
    if (holder === morph || (!morph && !gloss && !isMorphs)) return tiers;
    const forms = word.annotations.map(({ value }) => value);
    const isSegmented =
      forms.filter((form) => /\S[-=]|[-=]\S/.test(form)).length * 20 > forms.length;
    const items = morph
      ? 'words'
      : (this.options.items ?? (isSegmented || isMorphs ? kindOfItems(forms) : undefined));
    return { ...tiers, shape: 'items', items };
  }

  lineLayout(text: Tier): Layout {
    const layout = this.sentenceLayout(text);
    const beside = associates(layout.sentence).filter(
      (tier) => tier !== text && tier !== layout.translation,
    );
    const morph = this.one('morph', 'morphTier', beside);
    const gloss = this.one('gloss', 'glossTier', beside);
    if (!morph && !gloss) return { ...layout, text };
    return {
      ...layout,
      shape: 'lines',
      text,
      morph,
      gloss,
      guess: beside.find(marksGuesses),
    };
  }

  private sentenceLayout(parent: Tier): Layout {
    const sentence = anchorOf(parent);
    const beside = associates(sentence);
    const isReference = (tier: Tier): boolean => roleOf(tier) === 'reference';
    const text =
      this.named('textTier', beside)?.at(0) ??
      (isReference(parent) ? beside.find((tier) => roleOf(tier) === 'text') : parent);
    const others = beside.filter((tier) => tier !== text && tier !== sentence);
    const translation = this.one('translation', 'translationTier', others);
    return { shape: 'morphs', sentence, reference: beside.find(isReference), text, translation };
  }
}

export const OPTION_TIERS = {
  textTier: 'text',
  wordTier: 'word',
  morphTier: 'morph',
  glossTier: 'gloss',
  posTier: 'partOfSpeech',
  translationTier: 'translation',
} as const satisfies Record<keyof TierOptions, keyof Layout>;

export function chooseLayouts(tiers: readonly Tier[], options: EafOptions): Layout[] {
  const chooser = new TierChooser(tiers, options);
  const words = chooser.wordTiers();
  const layouts = [
    ...words.map((word) => chooser.wordLayout(word)),
    ...chooser.textTiers(words).map((text) => chooser.lineLayout(text)),
  ];
  for (const option of Object.keys(OPTION_TIERS) as (keyof TierOptions)[]) {
    const chosen = layouts.flatMap((layout) => layout[OPTION_TIERS[option]] ?? []);
    if (chooser.named(option, chosen)?.length === 0) {
      throw notInFile(options[option] ?? '', option, tiers.map(baseName));
    }
  }
  // Naming one speaker's text leaves the other speakers out.
  return layouts.filter(({ text }) => chooser.named('textTier', text ? [text] : [])?.length !== 0);
}
