import { isGrammatical, meaningOf } from '@glosskit/igt-format';
import { Evidence, logOddsOf, type Suspect } from './evidence.js';
import { finding, scoreOf, times, type Finding, type FindingKind } from './finding.js';
import type { Opinions } from './second-opinion.js';
import { areAbbreviationsOfOneGloss, isOneLetterFrom, isSwapOf, skeletonOf } from './spellings.js';
import { asWritten, type Token, type Usage } from './usage.js';

/** Comparing spellings is quadratic, so a gloss is compared only with its morph's commonest. */
const MOST_RIVALS = 12;
/** A gloss that a morph has more often than this is a sense of it, unless it is a misspelling. */
const MOST_REPEATS = 3;

interface Verdict {
  kind: FindingKind;
  logOdds: number;
  suspect: Suspect;
  /** What else speaks for a slip, beside the counts. */
  reasons?: string[];
}

/** Whether the odd gloss has a part that no other gloss in the corpus has. */
function hasStrangePart(usage: Usage, { gloss, tokens, rival }: Suspect): boolean {
  const known = usage.partsOf(rival);
  return usage
    .partsOf(gloss)
    .filter((part) => !known.includes(part) && !meaningOf(part))
    .some((part) => usage.partCounts.count(part) <= tokens.length);
}

function spellingVerdict(usage: Usage, evidence: Evidence, suspect: Suspect): Verdict | undefined {
  const { gloss, tokens, rival, rivalTokens } = suspect;
  const ratio = Math.log(rivalTokens.length / tokens.length);
  const verdict = (kind: FindingKind, logOdds: number): Verdict => ({ kind, logOdds, suspect });
  if (isSwapOf(gloss, rival)) {
    return verdict('mistyped-gloss', ratio + (hasStrangePart(usage, suspect) ? 3 : 0));
  }
  if (skeletonOf(gloss) !== '' && skeletonOf(gloss) === skeletonOf(rival)) {
    return verdict('variant-gloss', 0.5 + ratio / 2);
  }
  if (areAbbreviationsOfOneGloss(gloss, rival)) return verdict('variant-gloss', ratio / 2);
  if (!isOneLetterFrom(gloss, rival) || !hasStrangePart(usage, suspect)) return undefined;
  // `sang` beside `sing` is another form of the word, which the translation then tends to have.
  const isWord = !isGrammatical(gloss) && evidence.signsOf(suspect).translated > 0;
  return verdict('mistyped-gloss', ratio / 2 - (isWord ? 2 : 0.5));
}

function senseVerdict(evidence: Evidence, suspect: Suspect): Verdict {
  const signs = evidence.signsOf(suspect);
  const { gloss, rival, tokens } = suspect;
  const owner = evidence.ownerOf(suspect);
  const percent = Math.floor(evidence.confidence(rival, tokens) * 100);
  const reasons = [
    owner && `"${gloss}" is the gloss of "${owner[0]}" ${times(owner[1])}.`,
    signs.rivalTranslated > signs.translated && `The translation has "${rival}".`,
    percent >= 50 && `A model that has not seen this sentence gives "${rival}" ${percent}%.`,
  ].filter((reason) => typeof reason === 'string');
  const kind = owner ? 'misplaced-gloss' : 'rare-gloss';
  return { kind, logOdds: logOddsOf(signs), suspect, reasons };
}

function report({ kind, logOdds, suspect, reasons = [] }: Verdict): Finding {
  const { tokens, rivalTokens } = suspect;
  const { form, gloss } = asWritten(tokens[0]);
  const suggestion = asWritten(rivalTokens[0]).gloss;
  const counts = `"${form}" is glossed "${gloss}" ${times(tokens.length)}, and "${suggestion}" ${times(rivalTokens.length)}.`;
  return finding(['gloss', suspect.form, suspect.gloss], tokens, {
    kind,
    score: scoreOf(logOdds),
    form,
    gloss,
    replaces: 'gloss',
    suggestion,
    reason: [counts, ...reasons].join(' '),
    usualCount: rivalTokens.length,
  });
}

/** Each gloss of a morph but its commonest, paired with each gloss that is at least as common. */
export function suspectsOf(form: string, senses: Map<string, Token[]>): Suspect[][] {
  const ranked = [...senses].sort((a, b) => b[1].length - a[1].length);
  return ranked
    .slice(1)
    .map(([gloss, tokens], rank) =>
      ranked
        .slice(0, Math.min(rank + 1, MOST_RIVALS))
        .map(([rival, rivalTokens]) => ({ form, gloss, tokens, rival, rivalTokens, senses })),
    );
}

/** Judges each gloss of a morph that has several. */
export function oddGlosses(usage: Usage, opinions?: Opinions): Finding[] {
  const evidence = new Evidence(usage, opinions);
  const findings: Finding[] = [];
  for (const [form, senses] of usage.byForm) {
    if (senses.size === 1) continue;
    for (const pairs of suspectsOf(form, senses)) {
      const spellings = pairs.flatMap((pair) => spellingVerdict(usage, evidence, pair) ?? []);
      const contested = pairs.filter(
        ({ tokens, rivalTokens }) =>
          form !== '' && tokens.length <= MOST_REPEATS && rivalTokens.length > tokens.length,
      );
      const verdicts =
        spellings.length > 0 ? spellings : contested.map((pair) => senseVerdict(evidence, pair));
      if (verdicts.length === 0) continue;
      findings.push(report(verdicts.reduce((a, b) => (b.logOdds > a.logOdds ? b : a))));
    }
  }
  return findings;
}
