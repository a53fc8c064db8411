import { GlosskitError } from '@glosskit/core';
import type { Glosser } from '../glosser.js';
import { holding } from './holding.js';
import { pooledAnalyses, type Analyser } from './pooled-analyses.js';
import { pooledGlosses } from './pooled-glosses.js';
import { streamOf, type GlossStream } from './stream.js';
import type { Member } from './votes.js';

export interface Ensemble extends Glosser {
  glossStream: GlossStream;
  dispose(): Promise<void>;
}

const canAnalyse = (member: Member): member is Member<Analyser> =>
  !!member.glosser.analyse && !!member.glosser.write;

function predictionsOf(members: readonly Member[]): Pick<Glosser, 'gloss' | 'analyse' | 'write'> {
  if (members.length === 1) {
    const [{ glosser }] = members;
    return {
      gloss: glosser.gloss.bind(glosser),
      analyse: glosser.analyse?.bind(glosser),
      write: glosser.write?.bind(glosser),
    };
  }
  const leader = members.find(canAnalyse);
  if (!leader)
    return { gloss: (sentences, options = {}) => pooledGlosses(members, sentences, options) };
  const ordered = [leader, ...members.filter((member) => member !== leader)] as const;
  const analyse: Analyser['analyse'] = (sentences, options = {}) =>
    pooledAnalyses(ordered, sentences, options);
  const write = leader.glosser.write.bind(leader.glosser);
  return {
    analyse,
    write,
    gloss: async (sentences, options) => write(await analyse(sentences, options), options),
  };
}

/** Holds every member at once, since they are asked one after another. */
function holdingAll<T>(
  members: readonly Member[],
  work: (held: Member[]) => Promise<T>,
): Promise<T> {
  if (members.length === 0) return work([]);
  const [first, ...rest] = members;
  return holding(first.glosser, (glosser) =>
    holdingAll(rest, (held) => work([{ ...first, glosser }, ...held])),
  );
}

function lessonsOf(glossers: readonly Glosser[]): Pick<Glosser, 'learn' | 'forget'> {
  if (!glossers.some((glosser) => 'learn' in glosser)) return {};
  return {
    learn: (sentence) => Math.max(...glossers.map((glosser) => glosser.learn?.(sentence) ?? 0)),
    forget: (sentence) => glossers.forEach((glosser) => glosser.forget?.(sentence)),
  };
}

/**
 * A glosser that averages its members' probabilities for each morph. Raw text is segmented by the
 * first member that can `analyse`, such as the default glosser, or else by the first of all. It can
 * `learn` if any member can.
 *
 * By default an exported transformer has a third of the weight of any other model, since it is too
 * sure of morphs that it never saw.
 */
export function ensembleGlossers(
  glossers: readonly Glosser[],
  weights: readonly number[] = glossers.map((glosser) => ('device' in glosser ? 1 : 3)),
): Ensemble {
  const total = weights.reduce((sum, weight) => sum + (weight > 0 ? weight : NaN), 0);
  if (weights.length !== glossers.length || !(total > 0 && total < Infinity)) {
    throw new GlosskitError({
      code: 'invalid-ensemble',
      message: 'The glossers and weights of this ensemble do not match.',
      remedy: 'Give at least one glosser, and a positive weight for each.',
    });
  }
  const members = glossers.map((glosser, i) => ({ glosser, share: weights[i] / total }));
  const predictions = predictionsOf(members);
  const gloss: Glosser['gloss'] = (sentences, options) =>
    holdingAll(members, (held) => predictionsOf(held).gloss(sentences, options));
  return {
    ...predictions,
    gloss,
    held: (work) =>
      holdingAll(members, (held) =>
        work(
          ensembleGlossers(
            held.map(({ glosser }) => glosser),
            weights,
          ),
        ),
      ),
    ...lessonsOf(glossers),
    glossStream: streamOf(gloss),
    knowsMorph: (form) => glossers.some((glosser) => glosser.knowsMorph(form)),
    async dispose() {
      await Promise.all(glossers.map(async (glosser) => glosser.dispose?.()));
    },
  };
}
