import { type Problem } from '@glosskit/core';
import { styleOf, type CellStyle } from '../shared/cells.js';
import { type TierOptions } from '../shared/choices.js';
import { kindOfItems, type ItemKind, type ItemOptions } from '../shared/items.js';
import { morphTierOf } from './divisions.js';
import { below, type Tier } from './graph.js';
import { baseName, isNamedBy, ownKey, type Key } from './names.js';
import { anchorOf, associates, filledSample, linesUnder, roleOf } from './samples.js';
import { assignLines, chooseAboveWords, sortLines } from './sentence-tiers.js';
import { findSpeech, sentenceTiers, type Speech } from './speakers.js';
import { setStyles } from './style.js';
import { marksGuesses, WordTierChooser, type Draft } from './word-tiers.js';

export interface EafOptions extends TierOptions, ItemOptions {}

/** The tiers that hold one speaker's sentences. Those that are missing are added when needed. */
export interface Layout extends Draft {
  /**
   * `morphs`: each word has its morphs on a tier beneath. `items`: the word tier has glosses
   * itself. `lines`: each sentence has a whole line of morphs or glosses.
   */
  shape: 'morphs' | 'items' | 'lines';
  /** For `items`: whether they are segmented words or morphs. Whole words are neither. */
  items?: ItemKind;
  style: CellStyle;
}

export const OPTION_KEYS = {
  textTier: 'text',
  wordTier: 'word',
  morphTier: 'morph',
  glossTier: 'gloss',
  posTier: 'pos',
  translationTier: 'translation',
} as const satisfies Record<keyof TierOptions, Key>;
export const OPTIONS = Object.keys(OPTION_KEYS) as (keyof TierOptions)[];

/** Starts with the tiers that Glosskit added, which say what they hold. */
function draftOf(speech: Speech, options: TierOptions): Layout {
  const { sentence, word } = speech;
  const pool = sentenceTiers(speech);
  const all = [...pool, ...(word ? below(word) : [])];
  const tiers = new Map<Key, Tier>(word ? [['word', word]] : []);
  for (const tier of all) {
    const given = OPTIONS.find((option) => isNamedBy(options[option], tier));
    const key = ownKey(tier) && (given ? OPTION_KEYS[given] : ownKey(tier));
    const option = OPTIONS.find((own) => OPTION_KEYS[own] === key);
    const isOverruled = !given && option && all.some((other) => isNamedBy(options[option], other));
    if (key && !isOverruled && !tiers.has(key)) tiers.set(key, tier);
  }
  const guess = tiers.get('guess') ?? (word ? associates(word) : pool).slice(1).find(marksGuesses);
  if (guess) tiers.set('guess', guess);
  const morph = word && (tiers.get('morph') ?? morphTierOf(word, options));
  if (morph) tiers.set('morph', morph);
  return { sentence, pool, tiers, shape: 'morphs', style: styleOf([]) };
}

/** What the annotations of a word tier with no morph tier are, if they are not plain words. */
function itemsIn({ sentence, tiers }: Layout, options: EafOptions): ItemKind | undefined {
  const [word, text] = [tiers.get('word'), tiers.get('text')];
  if (!word || tiers.has('morph') || ownKey(word)) return undefined;
  if (options.items) return options.items;
  const forms = filledSample(word, 2000).map(({ value }) => value);
  const isSegmented =
    forms.filter((form) => /\p{L}\p{M}*[-=]|[-=]\p{L}/u.test(form)).length * 20 > forms.length;
  if (isSegmented) return kindOfItems(forms);
  const [items, words] = text ? linesUnder(sentence, [word, text]) : [];
  const isFiner =
    text &&
    items.spells(words) &&
    items.profile.length > 1.3 * words.profile.length &&
    items.fit(words).cells < 0.3;
  if (isFiner) return 'morphs';
  return roleOf(word) === 'morph' || isNamedBy(options.morphTier, word) ? 'words' : undefined;
}

function chooseLines(family: Layout[], options: EafOptions, problems: Problem[]): void {
  const chosen = sortLines(family, options);
  assignLines(family, chosen);
  // The only line that could be the text is no choice.
  problems.push(
    ...chosen.problems.filter(
      ({ option, candidates }) => option !== 'textTier' || candidates?.length !== 1,
    ),
  );
  for (const layout of family) {
    const { tiers } = layout;
    const [text, gloss] = [tiers.get('text'), tiers.get('gloss')];
    if (gloss ?? tiers.get('morph')) layout.shape = 'lines';
    if (!text || !gloss || tiers.has('morph')) continue;
    const [above, beneath] = linesUnder(layout.sentence, [text, gloss]);
    if (above.profile.marks > 0.1 && (above.fit(beneath).pieces ?? 0) >= 0.5)
      tiers.set('morph', text);
  }
}

/** Whether the words have nothing under them, while a whole line has their glosses. */
function hasGlossLine(family: Layout[], options: EafOptions): boolean {
  if (family.some(({ tiers }) => tiers.has('gloss') || tiers.has('morph') || tiers.has('guess')))
    return false;
  const lines = family.flatMap(({ sentence, pool }) =>
    pool.length > 1 ? linesUnder(sentence, pool) : [],
  );
  const isGiven = family.some(({ pool }) =>
    pool.some((tier) => isNamedBy(options.glossTier, tier)),
  );
  return (
    isGiven ||
    (lines.some((line) => line.profile.labels > 0.1 && !line.isReference) &&
      !!sortLines(family, options).gloss)
  );
}

function chooseWords(family: Layout[], options: EafOptions, problems: Problem[]): void {
  const unsorted = family.map((layout) => ({ ...layout, tiers: new Map(layout.tiers) }));
  const found: Problem[] = [];
  chooseAboveWords(family, options, found);
  const items = family.map((layout) => itemsIn(layout, options)).find(Boolean);
  new WordTierChooser(family, options, found).choose(items === 'morphs');
  if (!family.some(({ tiers }) => tiers.has('gloss')) && hasGlossLine(unsorted, options)) {
    family.forEach((layout, i) => (layout.tiers = unsorted[i].tiers).delete('word'));
    return chooseLines(family, options, problems);
  }
  problems.push(...found);
  for (const layout of family) {
    const { tiers } = layout;
    const word = tiers.get('word');
    const isItems =
      tiers.has('gloss') ||
      items === 'morphs' ||
      (items && word && (roleOf(word) === 'morph' || isNamedBy(options.morphTier, word)));
    if (!tiers.has('morph') && isItems) Object.assign(layout, { shape: 'items', items });
  }
}

export function sortTiers(
  tiers: readonly Tier[],
  options: EafOptions,
): { layouts: Layout[]; problems: Problem[] } {
  const problems: Problem[] = [];
  const layouts = findSpeech(tiers, options, problems).map((speech) => draftOf(speech, options));
  // Speakers whose tiers have the same names are read alike.
  const families = new Map<string, Layout[]>();
  for (const layout of layouts) {
    const word = layout.tiers.get('word');
    const name = word ? `word ${baseName(word)}` : `line ${baseName(layout.sentence)}`;
    families.set(name, [...(families.get(name) ?? []), layout]);
  }
  for (const family of families.values())
    (family[0].tiers.has('word') ? chooseWords : chooseLines)(family, options, problems);
  for (const layout of layouts) {
    // Where the text is on another top tier, that may have sentences that are not analysed yet.
    const anchor = anchorOf(layout.tiers.get('text') ?? layout.sentence);
    if (anchor.annotations.length >= layout.sentence.annotations.length) layout.sentence = anchor;
  }
  setStyles(layouts);
  return { layouts, problems };
}
