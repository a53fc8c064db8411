import type { Tier } from './graph.js';

/** Words in the name of a tier, or of its type, that say what it holds. Earlier roles win. */
const ROLES = [
  ['guess', /^guess(es)?$/],
  [
    'other',
    /^(notes?|nt|nq|ng|comments?|cm|com|cf|hn|type|varianttypes|lemma|lem|lit|title|punct|dt|date|graid|ipa|phonet\w*|gestures?)$/,
  ],
  ['reference', /^(ref|id|segnum|num|number)$/],
  ['translation', /^(ft[a-z]{0,3}|fe|fn|fg|free|transl\w*|trad\w*|übersetzung|tl|tns|english)$/],
  ['partOfSpeech', /^(ps|pos|msa|rx|mc|cat)$/],
  ['gloss', /^(g[a-z]?|gl[a-z]|glos\w*|mg)$/],
  ['morph', /^(mb|mr|m|mph|mor[pf]\w*|segmentation|seg)$/],
  ['word', /^(wd|w|words?|wort|wörter|mots?|palabras?|palavras?|tokens?)$/],
  [
    'text',
    /^(tx|txt|t|text[eo]?|orth\w*|or|transcri\w*|trs|utt\w*|spch|speech|phrases?|sentences?|äußerung)$/,
  ],
  ['translation', /^(trans|tr|eng?)$/],
] as const;

export type Role = (typeof ROLES)[number][0];

/** The name that tiers share across speakers: `mb` in `mb@Ana`. */
export const baseName = (tier: Tier): string => tier.id.split('@')[0];

function partsOf(name: string): string[] {
  // A single capital before a separator names a speaker, as in `W-Words` or `A_morph-txt-en`.
  const parts =
    name.replace(/^\p{Lu}[-_](?=.)/u, '').match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu) ?? [];
  return parts
    .map((part) => part.toLowerCase())
    .filter((part) => parts.length === 1 || part.length > 1);
}

function roleIn(name: string): Role | undefined {
  // FLEx's names end in a language code, which may look like a role.
  const parts = partsOf(name.replace(/((?:phrase|word|morph)-\w+)-.*/, '$1'));
  if (parts.includes('phrase') && parts.includes('gls')) return 'translation';
  return ROLES.find(([, pattern]) => parts.some((part) => pattern.test(part)))?.[0];
}

export function roleOf(tier: Tier): Role | undefined {
  return roleIn(baseName(tier)) ?? roleIn(tier.type);
}

export function isEnglish(tier: Tier): boolean {
  const language = tier.element?.attributes.LANG_REF ?? '';
  return [language, ...partsOf(baseName(tier))].some((part) =>
    /^(en|eng|english|ge|gle|fe|fte|ft)$/.test(part),
  );
}
