import {
  alignmentProblems,
  formatGloss,
  formatSegmentation,
  matchKey,
  type Word,
} from '@glosskit/igt-format';
import { partsOf } from '../gloss-parts.js';
import { entryIn, remembered } from '../tally.js';
import { bareForm, type Passage } from '../texts.js';
import { finding, scoreOf, times, type Finding, type Occurrence } from './finding.js';

interface WordUse extends Occurrence {
  word: number;
}

const wordAt = ({ passage, word }: WordUse): Word => passage.sentence.words[word];
const folded = (text: string): string => matchKey(text).toLowerCase();

/** How much two analyses say the same, from 0 to 1. Homophones say different things. */
function agreement(first: Word, second: Word): number {
  const [own, other] = [first, second].map((word) => new Set(partsOf(folded(formatGloss(word)))));
  const shared = [...own].filter((part) => other.has(part)).length;
  return shared / Math.max(1, own.size + other.size - shared);
}

function segmentationFinding(spelling: string, odd: WordUse[], usual: WordUse[]): Finding {
  const [own, other] = [wordAt(odd[0]), wordAt(usual[0])];
  const [form, suggestion] = [formatSegmentation(own.morphs), formatSegmentation(other.morphs)];
  const shared = agreement(own, other);
  const logOdds = Math.log(usual.length / odd.length) * 0.7 + (shared === 1 ? -1 : 2 * shared - 4);
  return finding(['segmentation', spelling, folded(form)], odd, {
    kind: 'segmentation',
    score: scoreOf(logOdds),
    form,
    gloss: formatGloss(own),
    replaces: 'form',
    suggestion,
    reason: `"${bareForm(own.form)}" is "${form}" (${formatGloss(own)}) ${times(odd.length)}, and "${suggestion}" (${formatGloss(other)}) ${times(usual.length)}.`,
    usualCount: usual.length,
  });
}

/** Finds a word that is segmented in two ways although it means much the same. */
export function competingSegmentations(passages: readonly Passage[]): Finding[] {
  const words = new Map<string, Map<string, WordUse[]>>();
  const keyOf = remembered((form) => folded(bareForm(form)));
  for (const passage of passages) {
    if (passage.sentence.ungrammatical) continue;
    passage.sentence.words.forEach(({ form, morphs }, word) => {
      if (morphs.length === 0) return;
      const ways = entryIn(words, keyOf(form), () => new Map<string, WordUse[]>());
      const way = morphs.map((morph) => morph.boundary + keyOf(morph.form)).join('');
      entryIn(ways, way, () => []).push({ passage, word });
    });
  }
  return [...words].flatMap(([spelling, ways]) => {
    const [usual, ...others] = [...ways.values()].sort((a, b) => b.length - a.length);
    return others.map((odd) => segmentationFinding(spelling, odd, usual));
  });
}

type Misalignment = Pick<Finding, 'form' | 'gloss' | 'reason'>;

/** Finds sentences and words that break Leipzig rules 1 and 2. */
export function misalignments(passages: readonly Passage[]): Finding[] {
  const groups = new Map<string, { uses: Occurrence[]; details: Misalignment }>();
  const add = (subject: string, use: Occurrence, details: Misalignment): void =>
    void entryIn(groups, matchKey(subject), () => ({ uses: [], details })).uses.push(use);
  for (const passage of passages) {
    const { sentence } = passage;
    const reasonFor = (words: Word[]): string =>
      alignmentProblems({ ...sentence, words }).map((p) => `${p.message} ${p.remedy}`)[0];
    if (sentence.unalignedGloss !== undefined) {
      const details = { gloss: sentence.unalignedGloss, reason: reasonFor(sentence.words) };
      add(sentence.text, { passage }, details);
      continue;
    }
    sentence.words.forEach((whole, word) => {
      const reason = whole.gloss !== undefined && reasonFor([whole]);
      if (!reason) return;
      const form = formatSegmentation(whole.morphs);
      add(`${form}\0${whole.gloss}`, { passage, word }, { form, gloss: whole.gloss, reason });
    });
  }
  return [...groups].map(([subject, { uses, details }]) =>
    finding(['alignment', subject], uses, { kind: 'misaligned', score: 0.85, ...details }),
  );
}
