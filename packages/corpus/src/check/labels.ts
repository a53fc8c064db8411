import { isGrammatical, meaningOf } from '@glosskit/igt-format';
import { partSpans } from '../gloss-parts.js';
import { entryIn } from '../tally.js';
import { finding, scoreOf, times, type Finding, type FindingKind } from './finding.js';
import { appearanceOf, lookalikeReason } from './lookalikes.js';
import { isSwapOf, standardLabel } from './spellings.js';
import { asWritten, type Usage } from './usage.js';

interface Rivalry {
  odd: string;
  usual: string;
  kind: FindingKind;
  score: number;
}

/** The parts that meet under one key, each beside the commonest of them. */
function rivalsBy(usage: Usage, keyOf: (part: string) => string): [string, string][] {
  const groups = new Map<string, string[]>();
  for (const [part] of usage.partCounts.ranked()) entryIn(groups, keyOf(part), () => []).push(part);
  return [...groups.values()].flatMap(([usual, ...others]) =>
    others.map((odd): [string, string] => [odd, usual]),
  );
}

/** A label is taken for a slip of the fingers only if its rival is this many times as common. */
const SWAP_RATIO = 10;

function rivalries(usage: Usage): Rivalry[] {
  const ratio = (odd: string, usual: string): number =>
    usage.partCounts.count(usual) / usage.partCounts.count(odd);
  const lookalikes = rivalsBy(usage, appearanceOf).map(
    ([odd, usual]): Rivalry => ({ odd, usual, kind: 'lookalike', score: 0.97 }),
  );
  const synonyms = rivalsBy(usage, standardLabel).map(([odd, usual]): Rivalry => {
    const score = scoreOf(0.5 + Math.log(ratio(odd, usual)) / 2);
    return { odd, usual, kind: 'variant-gloss', score };
  });
  const swaps = rivalsBy(usage, (part) => [...part].sort().join(''))
    .filter(([odd, usual]) => isGrammatical(odd) && odd.length >= 3 && isSwapOf(odd, usual))
    .filter(([odd, usual]) => !meaningOf(odd) && ratio(odd, usual) >= SWAP_RATIO)
    .map(([odd, usual]): Rivalry => {
      const score = scoreOf(Math.log(ratio(odd, usual)) - 1);
      return { odd, usual, kind: 'mistyped-gloss', score };
    });
  return [...lookalikes, ...synonyms, ...swaps];
}

function withPartReplaced(gloss: string, odd: string, usual: string): string {
  const span = partSpans(gloss).find((part) => gloss.slice(...part) === odd);
  return span ? gloss.slice(0, span[0]) + usual + gloss.slice(span[1]) : gloss;
}

/** Finds a label that competes with another throughout the corpus, whatever morphs it is on. */
export function competingLabels(usage: Usage): Finding[] {
  const found = rivalries(usage);
  const glossesWith = new Map(found.map(({ odd }) => [odd, [] as string[]]));
  for (const gloss of usage.byGloss.keys()) {
    for (const part of new Set(usage.partsOf(gloss))) glossesWith.get(part)?.push(gloss);
  }
  return found.map(({ odd, usual, kind, score }) => {
    const tokens = usage.tokensOf(glossesWith.get(odd) ?? []);
    const usualCount = usage.partCounts.count(usual);
    const counts = `"${odd}" is used ${times(tokens.length)}, and "${usual}" ${times(usualCount)}.`;
    return finding(['label', odd], tokens, {
      kind,
      score,
      gloss: asWritten(tokens[0]).gloss,
      replaces: 'gloss',
      suggestion: withPartReplaced(tokens[0].gloss, odd, usual),
      reason: kind === 'lookalike' ? `${lookalikeReason(odd, usual)} ${counts}` : counts,
      usualCount,
    });
  });
}
