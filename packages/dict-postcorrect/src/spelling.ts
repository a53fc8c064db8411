/** Rewrites the dictionary's `from` as the corpus's `to`. */
export type Replacement = readonly [from: string, to: string];

/** A dictionary's form, with the sides on which it must be attached to another morph. */
export interface Spelling {
  form: string;
  followsMorph: boolean;
  precedesMorph: boolean;
}

const MOST_OPTIONAL_PARTS = 3;
const MOST_REPLACEMENTS = 12;
/** How many more forms must be found in the corpus before a replacement is believed. */
const LEAST_GAIN = { symbol: 2, letter: 4 };
const MOST_CANDIDATES = 40;
const MOST_FORMS_TRIED = 5000;

/** `guu(t)` is `guu` or `guut`. */
function expandOptional(form: string, depth = 0): string[] {
  const optional = /\(([^()]*)\)/.exec(form);
  if (!optional || depth === MOST_OPTIONAL_PARTS) return [form];
  const [before, after] = [
    form.slice(0, optional.index),
    form.slice(optional.index + optional[0].length),
  ];
  return ['', optional[1]].flatMap((part) => expandOptional(before + part + after, depth + 1));
}

/** Lists the forms in a field such as `jaga; jogo`, `guu(t)`, `-kon` or the circumfix `t-...-ke`. */
export function spellingsOf(field: string, morphType = ''): Spelling[] {
  return field
    .split(/;|, | [/~] |(?<=-)(?:\.\.\.|…)(?=-)/)
    .flatMap((form) => expandOptional(form))
    .map((form) => form.trim())
    .filter((form) => /[\p{L}\p{N}]/u.test(form))
    .map((form) => ({
      // FLEx marks a bound stem with an asterisk.
      form: form.replace(/^[-=*]+|[-=]$/g, ''),
      followsMorph: /^[-=]/.test(form) || morphType === 'suffix',
      precedesMorph: /[-=]$/.test(form) || morphType === 'prefix',
    }));
}

export function respell(form: string, replacements: readonly Replacement[]): string {
  const replace = (text: string, [from, to]: Replacement): string =>
    text.split(from.normalize('NFD')).join(to);
  return replacements.reduce(replace, form.normalize('NFD')).normalize('NFC');
}

/** Each character, with the forms that have it; the commonest first. */
function formsByCharacter(forms: Iterable<string>): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const form of forms) {
    for (const character of new Set(form.normalize('NFD'))) {
      if (!groups.get(character)?.push(form)) groups.set(character, [form]);
    }
  }
  return new Map([...groups].sort((a, b) => b[1].length - a[1].length));
}

/**
 * Finds how a dictionary's spelling differs from a corpus's, such as `_` for an underline or `’`
 * for `'`. A character that the corpus does not use is replaced by one that the dictionary does
 * not use, or dropped if it is no letter, when that makes more of the dictionary's forms attested.
 */
export function learnReplacements(
  dictionaryForms: readonly string[],
  corpusForms: ReadonlySet<string>,
  isAttested: (form: string) => boolean,
): Replacement[] {
  const inCorpus = formsByCharacter(corpusForms);
  const isRareIn = (groups: Map<string, string[]>, total: number, character: string): boolean =>
    (groups.get(character)?.length ?? 0) <= total / 100;
  const step = Math.ceil(dictionaryForms.length / MOST_FORMS_TRIED);
  let forms = [...new Set(dictionaryForms.filter((_, i) => i % step === 0))];
  const learnt: Replacement[] = [];

  while (learnt.length < MOST_REPLACEMENTS) {
    const inDictionary = formsByCharacter(forms);
    const sources = [...inDictionary].filter(([from]) => from !== ' ' && !inCorpus.has(from));
    const targets = [...inCorpus.keys()].filter((to) => isRareIn(inDictionary, forms.length, to));
    let best: { replacement: Replacement; gain: number } | undefined;
    for (const [from, affected] of sources.slice(0, MOST_CANDIDATES)) {
      const isLetter = /[\p{Ll}\p{Lu}\p{Lo}]/u.test(from);
      const unattested = affected.filter((form) => !isAttested(form));
      const lost = affected.length - unattested.length;
      for (const to of [...targets.slice(0, MOST_CANDIDATES), ...(isLetter ? [] : [''])]) {
        const found = unattested.filter((form) => isAttested(respell(form, [[from, to]])));
        const gain = found.length - lost;
        if (gain >= LEAST_GAIN[isLetter ? 'letter' : 'symbol'] && gain > (best?.gain ?? 0)) {
          best = { replacement: [from, to], gain };
        }
      }
    }
    if (!best) break;
    const { replacement } = best;
    learnt.push(replacement);
    forms = forms.map((form) => respell(form, [replacement]));
  }
  return learnt;
}
