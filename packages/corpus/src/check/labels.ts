import { matchKey, meaningOf } from '@glosskit/igt-format';
import { partSpans } from '../gloss-parts.js';
import { entryIn } from '../tally.js';
import { finding, scoreOf, times, type Finding, type FindingKind } from './finding.js';
import { appearanceOf, lookalikeReason } from './lookalikes.js';
import { isSwapOf, standardLabel, wordsOf } from './spellings.js';
import { asWritten, type Token, type Usage } from './usage.js';

interface Rivalry {
  odd: string;
  usual: string;
  kind: FindingKind;
  logOdds: number;
}

/** The parts that meet under one key, each beside the commonest of them. */
function rivalsBy(usage: Usage, keyOf: (part: string) => string): [string, string][] {
  const groups = new Map<string, string[]>();
  for (const [part] of usage.partCounts.ranked()) entryIn(groups, keyOf(part), () => []).push(part);
  return [...groups.values()].flatMap(([usual, ...others]) =>
    others.map((odd): [string, string] => [odd, usual]),
  );
}

/** A part is taken for a slip of the fingers only if its rival is this many times as common. */
const SWAP_RATIO = 3;
/** No word is longer, and a limit keeps the work linear. */
const LONGEST_PART = 40;

/** The commonest part that differs from this one by two neighbouring letters changing places. */
function swappedRival({ partCounts }: Usage, part: string): string | undefined {
  if (part.length < 3 || part.length > LONGEST_PART || meaningOf(part)) return undefined;
  let [rival, most] = [undefined as string | undefined, SWAP_RATIO * partCounts.count(part) - 1];
  for (let i = 0; i + 1 < part.length; i++) {
    const swapped = part.slice(0, i) + part[i + 1] + part[i] + part.slice(i + 2);
    const count = partCounts.count(swapped);
    if (count > most && isSwapOf(part, swapped)) [rival, most] = [swapped, count];
  }
  return rival;
}

function rivalries(usage: Usage): Rivalry[] {
  const { partCounts } = usage;
  const ratio = (odd: string, usual: string): number =>
    Math.log(partCounts.count(usual) / partCounts.count(odd));
  const lookalikes = rivalsBy(usage, appearanceOf).map(([odd, usual]): Rivalry => {
    return { odd, usual, kind: 'lookalike', logOdds: 4 };
  });
  const synonyms = rivalsBy(usage, standardLabel).map(([odd, usual]): Rivalry => {
    return { odd, usual, kind: 'variant-gloss', logOdds: 0.5 + ratio(odd, usual) / 3 };
  });
  const swaps = [...partCounts].flatMap(([odd, count]): Rivalry[] => {
    const usual = swappedRival(usage, odd);
    if (!usual) return [];
    const logOdds = ratio(odd, usual) / 2 - Math.log(count);
    return [{ odd, usual, kind: 'mistyped-gloss', logOdds }];
  });
  return [...lookalikes, ...synonyms, ...swaps];
}

/** Whether a translation has the very word, as one would have `trial` beside the commoner `trail`. */
function isTranslated(word: string, tokens: readonly Token[]): boolean {
  return tokens.some(({ passage }) =>
    wordsOf(matchKey(passage.sentence.translation ?? '').toLowerCase()).includes(
      word.toLowerCase(),
    ),
  );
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
  return found.flatMap(({ odd, usual, kind, logOdds }) => {
    const tokens = usage.tokensOf(glossesWith.get(odd) ?? []);
    if (kind === 'mistyped-gloss' && isTranslated(odd, tokens)) return [];
    const usualCount = usage.partCounts.count(usual);
    const counts = `"${odd}" is used ${times(tokens.length)}, and "${usual}" ${times(usualCount)}.`;
    return finding(['label', odd], tokens, {
      kind,
      score: scoreOf(logOdds),
      gloss: asWritten(tokens[0]).gloss,
      replaces: 'gloss',
      suggestion: withPartReplaced(tokens[0].gloss, odd, usual),
      reason: kind === 'lookalike' ? `${lookalikeReason(odd, usual)} ${counts}` : counts,
      usualCount,
    });
  });
}
