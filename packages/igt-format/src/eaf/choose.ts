// Holds the choice of tiers to the options, and offers only tiers that an option accepts.
import { GlosskitError, type Problem } from '@glosskit/core';
import { notInFile, type TierOptions } from '../shared/choices.js';
import type { Line } from '../shared/evidence/lines.js';
import { below, type Tier } from './graph.js';
import { OPTION_KEYS, OPTIONS, sortTiers, type EafOptions, type Layout } from './layout.js';
import { baseName, isNamedBy, ownKey, type Key } from './names.js';
import { isEmpty, linesUnder, roleOf } from './samples.js';

/** Whether an option's tier has been given its role, or the nearest that the file allows. */
function isObeyed(
  layouts: readonly Layout[],
  option: keyof TierOptions,
  name: string | undefined,
): boolean {
  const nearest: Partial<Record<typeof option, Key>> = {
    textTier: 'word',
    morphTier: 'word',
    posTier: 'word-pos',
  };
  return layouts.some(({ tiers }) =>
    [OPTION_KEYS[option], nearest[option]].some((key) => {
      const tier = key && tiers.get(key);
      return tier && isNamedBy(name, tier);
    }),
  );
}

/** The tiers that look like glosses, in a file where none was read as that. */
function missedGlosses(layouts: readonly Layout[]): string[] {
  if (layouts.some(({ tiers }) => tiers.has('gloss'))) return [];
  return layouts.flatMap(({ sentence, pool, tiers }) => {
    const used = new Set([sentence, ...tiers.values()]);
    const skipped = [...new Set([...pool, ...below(sentence)])].filter(
      (tier) => !used.has(tier) && !ownKey(tier),
    );
    const lines = linesUnder(sentence, skipped).filter(({ profile }) => profile.filled > 0);
    const isLabelled = (line: Line): boolean =>
      !line.hint.role && line.isWording && line.profile.labels > 0.15;
    return lines.filter((line) => line.named('gloss') || isLabelled(line)).map(({ name }) => name);
  });
}

/** The tiers that are named as translations, in a file where none was read as that. */
function missedTranslations(layouts: readonly Layout[], tiers: readonly Tier[]): Problem[] {
  if (layouts.some((layout) => layout.tiers.has('translation'))) return [];
  const used = new Set(layouts.flatMap((layout) => [layout.sentence, ...layout.tiers.values()]));
  const names = tiers
    .filter((tier) => !used.has(tier) && roleOf(tier) === 'translation' && !isEmpty(tier))
    .map(baseName);
  if (names.length === 0) return [];
  return [
    {
      code: 'unread-translations',
      message: `No translations were read, though these tiers may hold some: ${[...new Set(names)].join(', ')}.`,
      remedy:
        'In ELAN, give each sentence one translation, with the same times or on a tier under it.',
    },
  ];
}

/** A tier is offered only once it has been tried, which takes longer the more tiers there are. */
const mostTried = ({ length }: readonly Tier[]): number => Math.ceil(2000 / length);

export function chooseLayouts(
  tiers: readonly Tier[],
  options: EafOptions,
): ReturnType<typeof sortTiers> {
  const accepts = (option: keyof TierOptions, name: string): boolean => {
    try {
      return isObeyed(sortTiers(tiers, { ...options, [option]: name }).layouts, option, name);
    } catch (error) {
      if (error instanceof GlosskitError) return error.option !== option;
      throw error;
    }
  };
  const refusal = (option: keyof TierOptions): GlosskitError => {
    const names = [...new Set(tiers.map(baseName))].slice(0, mostTried(tiers));
    return notInFile(
      options[option] ?? '',
      option,
      names.filter((name) => accepts(option, name)),
    );
  };
  const given = OPTIONS.filter((option) => options[option] !== undefined);
  const missing = given.find((option) => !tiers.some((tier) => isNamedBy(options[option], tier)));
  if (missing) throw refusal(missing);
  const sorted = sortTiers(tiers, options);
  const unusable = given.find((option) => !isObeyed(sorted.layouts, option, options[option]));
  if (unusable) throw refusal(unusable);
  const missed = [...new Set(missedGlosses(sorted.layouts))].slice(0, mostTried(tiers));
  if (missed.length > 0) {
    const candidates = missed.filter((name) => accepts('glossTier', name));
    sorted.problems.push({
      code: 'unsure-choice',
      message: `No glosses were read, though these tiers may hold some: ${missed.join(', ')}.`,
      ...(candidates.length > 0
        ? { remedy: 'Choose one if it does.', option: 'glossTier', candidates }
        : { remedy: 'In ELAN, make the tier of glosses depend on the tier that it glosses.' }),
    });
  }
  sorted.problems.push(...missedTranslations(sorted.layouts, tiers));
  return sorted;
}
