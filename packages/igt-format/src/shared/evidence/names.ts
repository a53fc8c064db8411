// What the name of a marker, tier or column suggests. Names only break ties between lines.

/** Usual names, in lower case and without spaces, the likeliest first. */
const NAMES = {
  text: `text tx t transcription sentence primarytext orthography utterance original vernacular txt
    tex ut trs or orth texte texto satz phrase example surface`,
  words: 'word words wd w mot mots wort wörter palabra palabras palavra palavras tokens',
  morph: `segmentation mb m morphemes morphs segmented segments morphemebreaks morphemebreak
    analyzedword morphology analysis mr mph morph morpheme mor mo seg`,
  gloss: 'gloss glosses ge g gl glossing morphemegloss morphemeglosses mg gls gle eg mgl',
  partOfSpeech: 'pos ps p partofspeech partsofspeech mc cat msa rx',
  meaning: 'wordgloss wordglosses wg wge wgl we',
  wordPartOfSpeech: 'wordpos wordpartofspeech wordcategory wps wp',
  translation: `translation freetranslation translatedtext ft fte fe f fg l english tr te e en eng
    free trans meaning`,
  id: 'ref id reference number no segnum num',
  speaker:
    'speaker elanparticipant participant speakerid sp spk spkr consultant informant locuteur hablante',
  start: 'elanbegin start begin starttime begintime audiostart timestart',
  end: 'elanend end endtime audioend timeend',
  note: 'comment comments note notes nt com cm remark remarks nq ng',
  other:
    'languageid metalanguageid language source sources date dt title name lit literal lemma cf',
};

export type Role = keyof typeof NAMES;

/** Words inside a longer name, as in `Gloss (French)` or `A_morph-txt-en`. Earlier roles win. */
const WORDS: [Role, RegExp][] = [
  ['note', /^(notes?|notas?|nt|[ck]omm?ent\w*|remarks?|комментари.*|примечани.*)$/],
  ['other', /^(id|ids|cf|hn|type|varianttypes|lemma|lem|lit|literal|title|punct|date|graid|url)$/],
  ['other', /^(ipa|phonet\w*|gestures?|audio|media|file)$/],
  ['translation', /^(ft[a-z]{0,3}|fe|fn|free|transl\w*|trad\w*|übersetzung|tl|tns|перевод)$/],
  ['partOfSpeech', /^(ps|pos|msa|rx|cat)$/],
  ['gloss', /^(g[a-z]|gl[a-z]|glos\w*|глосс.*)$/],
  ['morph', /^(mb|mph|mor[pf].*|segm\w*|analy[sz]\w*|pars\w+)$/],
  ['words', /^(wd|words?|wort|wörter|mots?|palabras?|palavras?|tokens?)$/],
  ['text', /^(tx|txt|text[eo]?|orth\w*|transcri\w*|trs|utt\w*|spch|speech|phrases?|sentences?)$/],
  ['translation', /^english$/],
  ['other', /^sources?$/],
];

const RANKS = new Map(
  Object.entries(NAMES).flatMap(([role, names]) =>
    names.split(/\s+/).map((name, rank) => [name, { role: role as Role, rank }] as const),
  ),
);

/** A hint that is stronger than this comes from a usual name. */
export const USUAL = 0.9;

export interface Hint {
  role?: Role;
  /** Near 1 for a usual name, near 0.5 for one that only contains a telling word, or else 0. */
  strength: number;
  isEnglish: boolean;
}

const WIDER_LANGUAGES =
  /^(russian|русский|spanish|español|castellano|french|français|portuguese|português|german|deutsch|dutch|italian|indonesian|malay|chinese|mandarin|japanese|hindi|nepali|thai|arabic|swahili|hausa|bislama|pisin)$/;

/** Whether a line is named for a language into which fieldworkers often translate. */
export const namesWiderLanguage = (name: string): boolean =>
  wordsIn(name).some((word) => WIDER_LANGUAGES.test(word));

/** The spelling under which names are compared. */
export const keyOf = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

function wordsIn(name: string): string[] {
  const words = name.normalize('NFC').match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu) ?? [];
  return words.map((word) => word.toLowerCase());
}

function looseRole(name: string): Role | undefined {
  // FLEx's names end in a language code, which may look like a role.
  const words = wordsIn(name.replace(/((?:phrase|word|morph)-\w+)-.*/, '$1'));
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (has(/^(start|begin|end)$/) && has(/^(time|ms|msec|s|sec|seconds)$/))
    return has(/^end$/) ? 'end' : 'start';
  const role = WORDS.find(([, pattern]) => has(pattern))?.[0];
  if (role === 'gloss' && has(/^(phrase|sentence)$/)) return 'translation';
  if (role === 'gloss' && has(/^word$/)) return 'meaning';
  return role === 'partOfSpeech' && has(/^word$/) ? 'wordPartOfSpeech' : role;
}

export function hintOf(name: string): Hint {
  const isEnglish = wordsIn(name).some((word) => /^(en|eng|english|ge|gle|fe|fte)$/.test(word));
  const usual = RANKS.get(keyOf(name));
  if (usual) return { role: usual.role, strength: 1 - usual.rank / 1000, isEnglish };
  const role = looseRole(name);
  return { role, strength: role ? (isEnglish ? 0.6 : 0.5) : 0, isEnglish };
}
