import { isGrammatical, matchKey, meaningOf } from '@glosskit/igt-format';
import { partsOf } from '../gloss-parts.js';
import { entryIn, Tally } from '../tally.js';
import { isTelling, morphsOf, ownPassages, type Text } from '../texts.js';

export interface Abbreviation {
  label: string;
  /** From the Leipzig Glossing Rules, if they have the label. */
  meaning?: string;
  frequency: number;
  /** The commonest gloss that has the label. */
  example: string;
}

/** Lists the grammatical labels in people's glosses, in alphabetical order. */
export function listAbbreviations(texts: readonly Text[]): Abbreviation[] {
  const glosses = new Tally();
  for (const { sentence } of ownPassages(texts)) {
    for (const { form, gloss } of sentence.words.flatMap(morphsOf)) {
      if (isTelling(form, gloss)) glosses.add(matchKey(gloss));
    }
  }
  const labels = new Map<string, Abbreviation>();
  for (const [example, count] of glosses.ranked()) {
    for (const label of partsOf(example).filter(isGrammatical)) {
      const create = () => ({ label, meaning: meaningOf(label), frequency: 0, example });
      entryIn(labels, label, create).frequency += count;
    }
  }
  return [...labels.values()].sort((a, b) => a.label.localeCompare(b.label, 'en'));
}
