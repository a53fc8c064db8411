import type { Problem } from '@glosskit/core';
import { withoutGuesses } from './guesses.js';
import { isPunctuation, matchKey } from './labels.js';
import { UNKNOWN_GLOSS, type Sentence } from './model.js';
import { areSpellingsOfOneGloss, labelsOf, standardLabel } from './spellings.js';

/** A morph is common from this many occurrences, and its usual gloss must cover this share. */
const COMMON_COUNT = 30;
const USUAL_SHARE = 0.95;
/** Comparing spellings is quadratic, so a gloss is compared only with its morph's commonest. */
const MOST_RIVALS = 10;

/** A gloss that is probably a slip. `line` is where it first occurs. */
export interface Inconsistency extends Problem {
  code: 'variant-gloss' | 'rare-gloss';
  /** The morph, unless the gloss is a label that competes with `usual` throughout the corpus. */
  form?: string;
  gloss: string;
  count: number;
  usual: string;
  usualCount: number;
}

interface Use {
  gloss: string;
  count: number;
  /** Where it first occurs. */
  sentence: Sentence;
}

/** How often each gloss is used, under keys such as a morph's form. */
class Usage {
  readonly #uses = new Map<string, Map<string, Use>>();

  add(key: string, gloss: string, sentence: Sentence): void {
    const uses = this.#uses.get(key) ?? new Map<string, Use>();
    const use = uses.get(gloss) ?? { gloss, count: 0, sentence };
    use.count++;
    this.#uses.set(key, uses.set(gloss, use));
  }

  /** Each key that has several glosses, with the commonest first. */
  contested(): [string, Use[]][] {
    return [...this.#uses]
      .filter(([, uses]) => uses.size > 1)
      .map(([key, uses]) => [key, [...uses.values()].sort((a, b) => b.count - a.count)]);
  }
}

function tally(sentences: readonly Sentence[]): { morphs: Usage; labels: Usage } {
  const [morphs, labels] = [new Usage(), new Usage()];
  const add = (form: string, gloss: string | undefined, sentence: Sentence): void => {
    if (!gloss || gloss === UNKNOWN_GLOSS || isPunctuation(form)) return;
    morphs.add(matchKey(form), matchKey(gloss), sentence);
    for (const label of labelsOf(gloss)) labels.add(standardLabel(label), label, sentence);
  };
  for (const sentence of sentences.map(withoutGuesses)) {
    for (const word of sentence.words) {
      if (word.morphs.length === 0) add(word.form, word.gloss, sentence);
      // With its boundary, so that a suffix is not compared with a stem that sounds the same.
      word.morphs.forEach(({ form, boundary, gloss }) => {
        if (form !== '') add(boundary === '<>' ? `<${form}>` : boundary + form, gloss, sentence);
      });
    }
  }
  return { morphs, labels };
}

const times = ({ count }: Use): string => (count === 1 ? 'once' : `${count} times`);

function report(code: Inconsistency['code'], odd: Use, usual: Use, form?: string): Inconsistency {
  const message =
    form === undefined
      ? `"${odd.gloss}" is used ${times(odd)}, and "${usual.gloss}" ${times(usual)}.`
      : `"${form}" is glossed "${odd.gloss}" ${times(odd)}, and "${usual.gloss}" ${times(usual)}.`;
  const remedy =
    code === 'variant-gloss' ? 'If they mean the same, choose one.' : 'Check that it is meant.';
  const counts = {
    gloss: odd.gloss,
    count: odd.count,
    usual: usual.gloss,
    usualCount: usual.count,
  };
  return { code, message, remedy, line: odd.sentence.line, form, ...counts };
}

/** A rare gloss that the translation bears out is a homophone, not a slip. */
function isInTranslation({ gloss, sentence: { translation = '' } }: Use): boolean {
  const stem = /^\p{Ll}{3,}/u.exec(gloss)?.[0];
  return stem !== undefined && matchKey(translation).toLowerCase().includes(stem);
}

function oddGlosses(form: string, uses: readonly Use[]): Inconsistency[] {
  const total = uses.reduce((sum, use) => sum + use.count, 0);
  const isSettled = total >= COMMON_COUNT && uses[0].count >= USUAL_SHARE * total;
  return uses.flatMap((use, rank) => {
    const rivals = uses.slice(0, Math.min(rank, MOST_RIVALS));
    const twin = rivals.find((rival) => areSpellingsOfOneGloss(use.gloss, rival.gloss));
    if (twin) return report('variant-gloss', use, twin, form);
    const isStray = isSettled && use.count === 1 && !isInTranslation(use);
    return isStray ? report('rare-gloss', use, uses[0], form) : [];
  });
}

/**
 * Finds glosses that are probably slips: two spellings of one label, such as `PST` beside `PAST`,
 * and a gloss given just once to a common morph that nearly always has another.
 */
export function findInconsistencies(sentences: readonly Sentence[]): Inconsistency[] {
  const { morphs, labels } = tally(sentences);
  const ofLabels = labels
    .contested()
    .flatMap(([, [usual, ...others]]) => others.map((odd) => report('variant-gloss', odd, usual)));
  const standardized = (gloss: string): string => gloss.replace(/\p{Lu}+/gu, standardLabel);
  const ofMorphs = morphs
    .contested()
    .flatMap(([form, uses]) => oddGlosses(form, uses))
    .filter(({ gloss, usual }) => standardized(gloss) !== standardized(usual));
  const variantsFirst = (found: Inconsistency): number => (found.code === 'variant-gloss' ? 0 : 1);
  return ofLabels.concat(
    ofMorphs.sort((a, b) => variantsFirst(a) - variantsFirst(b) || b.usualCount - a.usualCount),
  );
}
