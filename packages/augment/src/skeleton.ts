import { formatGloss, isGrammatical, matchKey } from '@glosskit/igt-format';
import type { Morph, Sentence, Word } from '@glosskit/igt-format';

export const STEM = 'STEM';

/**
 * How to tell a stem's gloss from a grammatical label. `lowercase` is He et al.'s rule: a gloss
 * with no capital. `lexical` also knows labels in lower case (`1sg.abs`), names and `go.PL`.
 */
export type StemRule = 'lexical' | 'lowercase' | ((gloss: string) => boolean);

/** The Leipzig abbreviations, less those that are also words, such as `all`, `pass` and `top`. */
const STANDARD_LABELS = (
  'abl abs acc adj adv agr antip aor appl aux caus clf comp compl cond cop cvb dat decl def dem ' +
  'det dist distr du dur erg excl foc fut gen imp incl ind indf inf ins intr ipfv irr loc neg ' +
  'nmlz nom obj obl pfv pl poss pred prf prog proh prox prs pst ptcp purp quot recp refl rel ' +
  'sbj sbjv sg tr voc'
).split(' ');
const PERSON_AND_NUMBER = /^[1-4]+(?:s|p|d|sg|pl|du|pc)[mfnie]?$/;
const PART = /[\p{L}\p{M}\p{N}]+/gu;

/** The standard labels, and whatever the corpus writes in capitals more often than not. */
function labelsOf(corpus: readonly Sentence[]): Set<string> {
  const glosses = new Map<string, number>();
  for (const { words } of corpus) {
    for (const { morphs } of words)
      for (const { gloss = '' } of morphs) glosses.set(gloss, (glosses.get(gloss) ?? 0) + 1);
  }
  const lead = new Map<string, number>();
  for (const [gloss, count] of glosses) {
    for (const part of matchKey(gloss).match(PART) ?? []) {
      const key = part.toLowerCase();
      if (key.length > 2)
        lead.set(key, (lead.get(key) ?? 0) + (isGrammatical(part) ? count : -count));
    }
  }
  const learnt = [...lead].filter(([, count]) => count > 0).map(([label]) => label);
  return new Set([...STANDARD_LABELS, ...learnt]);
}

/** Returns what a gloss becomes in a skeleton, or `undefined` if it is not a stem's. */
function stemReducer(
  corpus: readonly Sentence[],
  rule: StemRule,
): (gloss: string) => string | undefined {
  if (typeof rule === 'function') return (gloss) => (rule(gloss) ? STEM : undefined);
  if (rule === 'lowercase') {
    return (gloss) => (/\p{Ll}/u.test(gloss) && !/\p{Lu}/u.test(gloss) ? STEM : undefined);
  }
  const labels = labelsOf(corpus);
  const isLabel = (part: string): boolean =>
    !/[\p{Ll}\p{Lo}]/u.test(part) ||
    labels.has(part.toLowerCase()) ||
    PERSON_AND_NUMBER.test(part.toLowerCase());
  return (gloss) => {
    const parts = gloss.match(PART) ?? [];
    // A stem keeps its labels, so that `go.PL` is swapped only for another plural.
    return parts.every(isLabel) ? undefined : [STEM, ...parts.filter(isLabel)].join('.');
  };
}

/** What a morph's gloss is in a skeleton. */
interface Piece {
  gloss: string;
  isStem: boolean;
  isAffix: boolean;
}

export function isAligned({ morphs, gloss }: Word): boolean {
  return gloss === undefined && morphs.length > 0 && morphs.every((m) => m.gloss !== undefined);
}

/**
 * Returns a function that gives a word's skeleton, such as `STEM-SX` for `come-SX`, or `undefined`
 * for a word that is never swapped: one without both a stem and an affix, or not fully glossed.
 */
export function skeletonizer(
  corpus: readonly Sentence[],
  rule: StemRule = 'lexical',
): (word: Word) => string | undefined {
  const reduce = stemReducer(corpus, rule);
  const known = new Map<string, Piece>();
  function pieceOf({ gloss: written = '' }: Morph): Piece {
    let piece = known.get(written);
    if (piece) return piece;
    const gloss = matchKey(written);
    const stem = reduce(gloss);
    piece = { gloss: stem ?? gloss, isStem: !!stem, isAffix: !stem && /[\p{L}\p{N}]/u.test(gloss) };
    known.set(written, piece);
    return piece;
  }
  return (word) => {
    if (!isAligned(word)) return undefined;
    const pieces = word.morphs.map(pieceOf);
    if (!pieces.some(({ isAffix }) => isAffix) || !pieces.some(({ isStem }) => isStem))
      return undefined;
    return formatGloss({
      morphs: word.morphs.map((morph, i) => ({ ...morph, gloss: pieces[i].gloss })),
    });
  };
}
