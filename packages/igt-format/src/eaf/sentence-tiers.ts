// Gives a role to each tier that has one value for a sentence.
import type { Problem } from '@glosskit/core';
import type { TierOptions } from '../shared/choices.js';
import { chooseTiers, TIER_OPTIONS, type ChosenTiers } from '../shared/evidence/index.js';
import { best } from '../shared/evidence/lines.js';
import { chosenLines } from '../shared/other-lines.js';
import { isUnder } from './graph.js';
import { baseName, isNamedBy, ownKey, type Key } from './names.js';
import { linesFrom, samplesOf, sentencesShowing, type Source } from './samples.js';
import type { Draft } from './word-tiers.js';

const ROLES = {
  text: 'text',
  morph: 'morph',
  gloss: 'gloss',
  partOfSpeech: 'pos',
  translation: 'translation',
} as const;

/** Tiers with a role already are shown too where `keys` has it, so that the others are judged by them. */
function sourcesOf(drafts: readonly Draft[], keys: readonly Key[]): Source[] {
  return drafts.map(({ sentence, pool, tiers: chosen }) => {
    const used = new Set(chosen.values());
    const free = pool.filter((tier) => !used.has(tier) && !ownKey(tier));
    const tiers = [...new Set([...keys.flatMap((key) => chosen.get(key) ?? []), ...free])];
    tiers.sort((a, b) => pool.indexOf(a) - pool.indexOf(b));
    return { sentences: sentencesShowing(sentence, tiers), tiers };
  });
}

function assign(drafts: readonly Draft[], key: Key, name: string | undefined): void {
  for (const { pool, tiers } of drafts) {
    const tier = pool.find((own) => baseName(own) === name);
    if (tier && !tiers.has(key)) tiers.set(key, tier);
  }
}

function nameOf(drafts: readonly Draft[], key: Key): string | undefined {
  const tier = drafts.flatMap(({ tiers }) => tiers.get(key) ?? []).at(0);
  return tier && baseName(tier);
}

/** The options as the evidence takes them: only for these tiers, and by the names that speakers share. */
function pinned(
  drafts: readonly Draft[],
  options: TierOptions,
  roles: readonly (keyof typeof ROLES)[],
): TierOptions {
  const pins: TierOptions = {};
  for (const role of roles) {
    const option = TIER_OPTIONS[role];
    const given = drafts
      .flatMap(({ pool }) => pool)
      .find((tier) => isNamedBy(options[option], tier));
    pins[option] = nameOf(drafts, ROLES[role]) ?? (given && baseName(given));
  }
  return pins;
}

/** The line that the words were cut from, or the plainest that spells them. */
function textAbove(drafts: readonly Draft[]): string | undefined {
  const name = nameOf(drafts, 'word');
  const lines = linesFrom(samplesOf(sourcesOf(drafts, ['word'])));
  const words = lines.find((line) => line.name === name);
  const parents = drafts.flatMap(({ pool, tiers }) =>
    pool.filter((tier) => isUnder(tiers.get('word'), tier)),
  );
  const isParent = (own: string): boolean =>
    drafts.some(({ tiers }) => {
      const parent = tiers.get('word')?.parent;
      return parent !== undefined && baseName(parent) === own;
    });
  const most = Math.max(...lines.map(({ profile }) => profile.filled));
  return best(lines, (line) => {
    const isAbove = parents.some((tier) => baseName(tier) === line.name);
    const spells = !!words && line.spells(words);
    if (line === words || line.profile.filled * 2 < Math.min(most, words?.profile.filled ?? 0))
      return -Infinity;
    if (!spells && !(line.isWording && (line.named('text') || (isAbove && !line.named('id')))))
      return -Infinity;
    const name = line.named('text') - line.named('id', 'morph', 'translation', 'other', 'note');
    return Number(spells) + name / 2 + Number(isParent(line.name)) / 3 - line.profile.marks;
  })?.name;
}

/** For sentences that have a word tier. */
export function chooseAboveWords(
  drafts: readonly Draft[],
  options: TierOptions,
  problems: Problem[],
): void {
  const given = pinned(drafts, options, ['text', 'translation']);
  assign(drafts, 'translation', given.translationTier);
  const isWordsGiven = drafts
    .flatMap(({ tiers }) => tiers.get('word') ?? [])
    .some((tier) => isNamedBy(options.textTier, tier));
  if (given.textTier ?? !isWordsGiven) assign(drafts, 'text', given.textTier ?? textAbove(drafts));
  const key = nameOf(drafts, 'text') ? 'text' : 'word';
  const pins = { ...given, textTier: nameOf(drafts, key) };
  const samples = samplesOf(sourcesOf(drafts, [key, 'translation']));
  const lines = linesFrom(samples);
  const text = lines.find(({ name }) => name === pins.textTier);
  // A line that keeps step with the text, word for word, is another transcription of it.
  const others = samples.filter((_, i) => {
    const { cells = 0, trials = 0 } = text?.fit(lines[i]) ?? {};
    return (
      lines[i] === text ||
      lines[i].hint.role ||
      lines[i].name === pins.translationTier ||
      trials < 5 ||
      cells < 0.8
    );
  });
  const chosen = chooseTiers(others, pins, { noun: 'tier', linesUp: () => false });
  assign(drafts, 'translation', chosen.translation);
  assign(drafts, 'reference', chosen.id);
  problems.push(...chosen.problems.filter(({ option }) => option === 'translationTier'));
}

/** For sentences whose morphs and glosses, if they have any, are whole lines. */
export function sortLines(drafts: readonly Draft[], options: TierOptions): ChosenTiers {
  const roles = Object.keys(ROLES) as (keyof typeof ROLES)[];
  const samples = samplesOf(sourcesOf(drafts, Object.values(ROLES)));
  return chooseTiers(samples, pinned(drafts, options, roles), { noun: 'tier' });
}

export function assignLines(drafts: readonly Draft[], chosen: ChosenTiers): void {
  assign(drafts, 'text', chosen.text ?? chosen.morph);
  assign(drafts, 'translation', chosen.translation);
  assign(drafts, 'reference', chosen.id);
  assign(drafts, 'morph', chosen.morph);
  assign(drafts, 'gloss', chosen.gloss);
  if (chosen.morph ?? chosen.gloss)
    for (const [key, name] of chosenLines(chosen)) assign(drafts, key, name);
}
