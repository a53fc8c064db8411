// An ensemble whose leader can analyse: the others vote on its segmentations, and it writes the result.
import type { AnalysedSentence, Glosser, GlossOptions, Hypothesis } from '../glosser.js';
import { formatSegmentation } from '../leipzig.js';
import type { Morph, Sentence } from '../model.js';
import { bestPaths, type Ranking } from './rankings.js';
import { pool, rankingOf, votingOptions, type Member } from './votes.js';

export type Analyser = Glosser & Required<Pick<Glosser, 'analyse' | 'write'>>;

/** Each further segmentation that is put to the vote costs a run of every member. */
const MOST_VOTED = 3;
const LEAST_VOTED_PROBABILITY = 0.05;

const keyOf = ({ morphs }: Hypothesis): string => formatSegmentation(morphs);

/** The distinct segmentations of a word that are worth a vote, likeliest first. */
function candidatesOf(hypotheses: readonly Hypothesis[]): Hypothesis[] {
  const isFirstOfItsKind = (own: Hypothesis, i: number): boolean =>
    hypotheses.findIndex((other) => keyOf(other) === keyOf(own)) === i;
  return hypotheses
    .filter(isFirstOfItsKind)
    .filter(({ probability }, i) => i === 0 || probability >= LEAST_VOTED_PROBABILITY)
    .slice(0, MOST_VOTED);
}

/** The sentence once for each rank of segmentation. A word with no more of them takes its first. */
function ballotsOf({ sentence, words: hypotheses }: AnalysedSentence): Sentence[] {
  const { provisionalWords, ...settled } = sentence;
  const candidates = hypotheses.map(candidatesOf);
  const ranks = candidates.reduce((most, { length }) => Math.max(most, length), 0);
  return Array.from({ length: ranks }, (_, rank) => ({
    ...settled,
    words: sentence.words.map((word, w) => {
      const candidate = candidates[w].at(rank) ?? candidates[w].at(0);
      return candidate ? { form: word.form, morphs: candidate.morphs } : word;
    }),
  }));
}

/** A morph that is its own gloss, such as a name, is one vote however a member capitalises it. */
function speltAs(own: Ranking, vote: Morph): Ranking {
  const copy = own.find(({ gloss }) => gloss.toLowerCase() === vote.form.toLowerCase());
  return rankingOf(vote).map((choice) =>
    copy && choice.gloss === vote.form ? { ...choice, gloss: copy.gloss } : choice,
  );
}

/** `votes` has each other member's morphs, unless this segmentation was not put to them. */
function pooled(
  members: readonly Member[],
  hypothesis: Hypothesis,
  votes: readonly (readonly Morph[] | undefined)[],
  count: number,
): Hypothesis {
  const glosses = hypothesis.glosses.map((own, m) => {
    if (hypothesis.morphs[m].gloss !== undefined) return own;
    return [...pool(members, [own, ...votes.map((vote) => (vote ? speltAs(own, vote[m]) : []))])];
  });
  const paths = bestPaths(glosses, count).map(({ choices, confidence }) => ({
    glosses: choices.map(({ gloss }) => gloss),
    confidence,
  }));
  return { ...hypothesis, glosses, paths };
}

/** The leader's analyses, with each morph's glosses averaged over all the members. */
export async function pooledAnalyses(
  [leader, ...others]: readonly [Member<Analyser>, ...Member[]],
  sentences: readonly Sentence[],
  options: GlossOptions,
): Promise<AnalysedSentence[]> {
  const analysed = await leader.glosser.analyse(sentences, options);
  const asked = { ...votingOptions(options), examples: 0 };
  const ballots = analysed.map(ballotsOf);
  const answers: Sentence[][] = [];
  for (const { glosser } of others) answers.push(await glosser.gloss(ballots.flat(), asked));
  let next = 0;
  return analysed.map((one, s) => {
    const first = next;
    next += ballots[s].length;
    const withVotes = (hypotheses: Hypothesis[], w: number): Hypothesis[] =>
      hypotheses.map((hypothesis) => {
        const rank = ballots[s].findIndex(
          ({ words }) => formatSegmentation(words[w].morphs) === keyOf(hypothesis),
        );
        const votes = answers.map((all) =>
          rank < 0 ? undefined : all[first + rank].words[w].morphs,
        );
        return pooled([leader, ...others], hypothesis, votes, asked.alternatives);
      });
    return { ...one, words: one.words.map(withVotes), wider: one.wider?.map(withVotes) };
  });
}
