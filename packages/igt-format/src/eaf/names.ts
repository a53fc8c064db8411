// The names of tiers, and of the types that say what a tier added by Glosskit holds.
import type { LineKey } from '../shared/other-lines.js';
import type { Tier } from './graph.js';

/** The tiers that can be added, beside other lines, with the names that they are given. */
const NEW_NAMES = {
  reference: 'ref',
  text: 'tx',
  translation: 'ft',
  /** Says that a sentence is `synthetic` or `ungrammatical`. */
  status: 'status',
  /** A sentence's line of glosses that does not align with its words. */
  unaligned: 'unaligned-glosses',
  word: 'word',
  /** A word's spelling, where its tier holds morphs that spell another and the text does not show it. */
  spelling: 'spelling',
  meaning: 'word-gloss',
  'word-pos': 'word-pos',
  /** A word's gloss that does not align with its morphs. */
  loose: 'unaligned-gloss',
  guess: 'guess',
  morph: 'mb',
  gloss: 'ge',
  pos: 'ps',
  entry: 'cf',
  homograph: 'hn',
} as const;

/** What a tier holds. */
export type Key = keyof typeof NEW_NAMES | LineKey;

const isFixed = (key: string): key is keyof typeof NEW_NAMES => Object.hasOwn(NEW_NAMES, key);

export const newName = (key: Key): string => (isFixed(key) ? NEW_NAMES[key] : key.slice(2));

export function newType(key: Key): string {
  return `glosskit-${isFixed(key) ? key : key.startsWith('m.') ? 'morph-line' : 'word-line'}`;
}

/** What a tier holds, if Glosskit added it. */
export function ownKey(tier: Tier): Key | undefined {
  const kind = /^glosskit-([a-z-]+)(@\d+)?$/.exec(tier.type)?.[1] ?? '';
  if (kind.endsWith('-line')) return `${kind === 'morph-line' ? 'm' : 'w'}.${baseName(tier)}`;
  return isFixed(kind) ? kind : undefined;
}

/** The name that tiers share across speakers: `mb` in `mb@Ana`, `Ana_mb` or `mb-Ana`. */
export function baseName({ id, participant = '' }: Tier): string {
  if (id.includes('@', 1)) return id.slice(0, id.indexOf('@', 1));
  const [before, after] = [id.slice(0, -participant.length), id.slice(participant.length)];
  if (participant && id.startsWith(participant) && /^[-_ ]+./.test(after))
    return after.replace(/^[-_ ]+/, '');
  if (participant && id.endsWith(participant) && /.[-_ ]$/.test(before)) return before.slice(0, -1);
  // As ELAN names the tiers that it imports from FLEx.
  return id.replace(/^[^_]+_(?=(phrase|word|morph)-)/, '');
}

export function speakerOf({ id, participant }: Tier): string | undefined {
  const name = participant ?? /.@(.+)/.exec(id)?.[1];
  return name && !/^(unknown|\*\*\*)$/i.test(name) ? name : undefined;
}

export function languageOf(tier: Tier | undefined): string | undefined {
  if (!tier) return undefined;
  const code = tier.language ?? /^(?:phrase|word|morph)-(?:txt|gls)-(.+)/.exec(baseName(tier))?.[1];
  return code === 'und' ? undefined : code;
}

/** Whether an option names the tier, in full or without its speaker, alone or in a list. */
export function isNamedBy(given: string | undefined, tier: Tier): boolean {
  if (given === undefined) return false;
  const names = [given, ...given.split(',').map((name) => name.trim())].map((name) =>
    name.normalize('NFC'),
  );
  return [tier.id, baseName(tier)].some((name) => names.includes(name.normalize('NFC')));
}
