import type { Problem } from '@glosskit/core';
import { countCorpus, isGuessed, type Counts, type Sentence } from '@glosskit/igt-format';
import { checkByCounts } from './check/check.js';
import type { Finding } from './check/finding.js';
import type { Text } from './texts.js';

/** A likely slip, worded as a problem. `line` is where it first occurs. */
export interface Inconsistency extends Problem {
  code: 'variant-gloss' | 'rare-gloss' | 'variant-form';
  /** The morph, unless the gloss has a label that competes with another throughout the corpus. */
  form?: string;
  gloss: string;
  count: number;
  /** The usual gloss, or for a `variant-form` the usual form. */
  usual: string;
  usualCount: number;
}

export interface Inspection extends Counts {
  translatedSentences: number;
  guessedWords: number;
  inconsistencies: Inconsistency[];
}

/** Without a model, a finding that scores less is too often a true homophone. */
const LEAST_SCORE = 0.5;

function inconsistencyOf(finding: Finding): Inconsistency {
  const { kind, reason, file, line, form, gloss = '', suggestion = '', usualCount = 0 } = finding;
  const isRare = kind === 'rare-gloss' || kind === 'misplaced-gloss';
  const variant = finding.replaces === 'form' ? 'variant-form' : 'variant-gloss';
  return {
    code: isRare ? 'rare-gloss' : variant,
    message: reason,
    remedy: isRare ? 'Check that it is meant.' : 'If they mean the same, choose one.',
    ...(file && { file }),
    ...{ line, form, gloss, count: finding.places.length, usual: suggestion, usualCount },
  };
}

/** Counts what the texts hold, and lists the slips that `check` is surest of without a model. */
export function inspect(texts: readonly Text[], dismissed?: Iterable<string>): Inspection {
  const sentences = texts.flatMap((text) => text.sentences);
  return {
    ...countCorpus(sentences),
    translatedSentences: sentences.filter((sentence) => sentence.translation).length,
    guessedWords: sentences.flatMap((sentence) => sentence.words).filter(isGuessed).length,
    inconsistencies: checkByCounts(texts, { minScore: LEAST_SCORE, dismissed })
      // A reader reports these as problems.
      .filter(({ kind }) => kind !== 'misaligned')
      .map(inconsistencyOf),
  };
}

/** The inconsistencies of one list of sentences. */
export function findInconsistencies(sentences: readonly Sentence[]): Inconsistency[] {
  return inspect([{ name: '', sentences }]).inconsistencies;
}
