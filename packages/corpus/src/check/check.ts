import { pauser, type TaskOptions } from '@glosskit/core';
import { matchKey, type LexicalEntry } from '@glosskit/igt-format';
import { ownPassages, type Passage, type Text } from '../texts.js';
import { disagreements, Senses } from './dictionary.js';
import type { Finding } from './finding.js';
import { oddGlosses } from './glosses.js';
import { competingLabels } from './labels.js';
import { lookalikeForms } from './lookalikes.js';
import { ranked, type RankingOptions } from './ranking.js';
import { opinionsIn, type Opinions, type SecondOpinion } from './second-opinion.js';
import { Usage } from './usage.js';
import { competingSegmentations, misalignments } from './words.js';

export interface CheckOptions extends TaskOptions, RankingOptions {
  /** Without one, only the corpus's counts and translations are weighed. */
  secondOpinion?: SecondOpinion;
  dictionary?: readonly LexicalEntry[];
}

/** The searches for each kind of slip, in the order in which they get to explain a place. */
function searchesOf(
  passages: readonly Passage[],
  usage: Usage,
  entries: readonly LexicalEntry[] = [],
  opinions?: Opinions,
): (() => Finding[])[] {
  const dictionary = new Senses(entries);
  const isDoubtful = ({ kind, form = '', gloss = '' }: Finding): boolean =>
    kind === 'variant-gloss' || !dictionary.of(form).includes(matchKey(gloss));
  return [
    () => competingLabels(usage),
    () => oddGlosses(usage, opinions).filter(isDoubtful),
    () => disagreements(usage, dictionary),
    () => lookalikeForms(usage),
    () => competingSegmentations(passages),
    () => misalignments(passages),
  ];
}

/**
 * Ranks the likely slips in people's own analyses, the likeliest first. Guesses are not judged.
 *
 * @example
 * const [first] = await check([{ name: 'story.txt', sentences }]);
 * first.reason; // '"PTS" is used once, and "PST" 19 times.'
 */
export async function check(
  texts: readonly Text[],
  options: CheckOptions = {},
): Promise<Finding[]> {
  const { secondOpinion, signal, onProgress } = options;
  const pause = pauser(signal);
  const passages = ownPassages(texts);
  const usage = new Usage(passages);
  const sentences = passages.map(({ sentence }) => sentence);
  const isContested = [...usage.byForm.values()].some((senses) => senses.size > 1);
  const judged = isContested && (await secondOpinion?.(sentences, { signal, onProgress }));
  const opinions = judged ? opinionsIn(judged) : undefined;
  const findings: Finding[][] = [];
  for (const find of searchesOf(passages, usage, options.dictionary, opinions)) {
    await pause();
    findings.push(find());
  }
  return ranked(findings.flat(), options);
}

/** {@link check} with no model and no pauses. */
export function checkByCounts(texts: readonly Text[], options: RankingOptions): Finding[] {
  const passages = ownPassages(texts);
  const findings = searchesOf(passages, new Usage(passages)).flatMap((find) => find());
  return ranked(findings, options);
}
