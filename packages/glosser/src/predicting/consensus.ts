// A new morph is guessed at in each sentence apart. Yet it most likely means the same throughout a
// text, and something other than the new morph beside it.

import type { Lexicon } from '../corpus/lexicon.js';
import type { Gloss } from '../corpus/gloss.js';
import { getOrCreate } from '../engine/tally.js';
import type { Hypothesis, Path, RankedGloss } from './hypotheses.js';

/** How many more occurrences' worth of say a morph's own sentence has. */
const OWN_SAY = 0.3;
/** How seldom two different morphs of a sentence have the same wording. */
const EXCLUSION = 0.8;
const MOST_POOLED = 8;

interface Pool {
  occurrences: number;
  weight: number;
  sums: Map<number, RankedGloss>;
  best?: RankedGloss[];
}

const byConfidence = (a: { confidence: number }, b: { confidence: number }): number =>
  b.confidence - a.confidence;

function addInto(sums: Map<number, RankedGloss>, list: readonly RankedGloss[], weight: number) {
  for (const { gloss, confidence } of list)
    getOrCreate(sums, gloss.id, () => ({ gloss, confidence: 0 })).confidence += weight * confidence;
}

/** The hypothesis with other probabilities for one morph's glosses. */
function withGlosses(hypothesis: Hypothesis, index: number, list: RankedGloss[]): Hypothesis {
  const { glosses, paths } = hypothesis;
  const [best] = paths;
  const chance = glosses[index].find(
    ({ gloss }) => gloss.id === best.glosses[index].id,
  )?.confidence;
  const rests = paths.filter((path) => path.glosses[index].id === best.glosses[index].id);
  const combined = rests.flatMap((rest) =>
    list.map(({ gloss, confidence }): Path => ({
      glosses: rest.glosses.with(index, gloss),
      confidence: Math.min(1, rest.confidence / (chance || 1)) * confidence,
    })),
  );
  return {
    ...hypothesis,
    glosses: glosses.with(index, list),
    paths: combined.sort(byConfidence).slice(0, Math.max(paths.length, MOST_POOLED)),
  };
}

export class Consensus {
  private readonly pools = new Map<number, Pool>();

  constructor(private readonly lexicon: Lexicon) {}

  /** Takes note of a sentence, given each word's hypotheses. */
  add(words: readonly Hypothesis[][]): void {
    for (const hypotheses of words) {
      for (const hypothesis of hypotheses) {
        for (const index of this.newMorphsOf(hypothesis)) {
          const pool = getOrCreate(this.pools, hypothesis.forms[index].id, (): Pool => {
            return { occurrences: 0, weight: 0, sums: new Map() };
          });
          pool.occurrences++;
          pool.weight += hypothesis.probability;
          addInto(pool.sums, hypothesis.glosses[index], hypothesis.probability);
        }
      }
    }
  }

  /** A sentence's hypotheses in the light of all that was noted. */
  revise(words: readonly Hypothesis[][]): Hypothesis[][] {
    const pooled = words.map((hypotheses) => hypotheses.map((one) => this.pooled(one)));
    const claims = pooled.flatMap((hypotheses, word) =>
      hypotheses.slice(0, 1).flatMap((best) =>
        this.newMorphsOf(best).map((i) => ({
          word,
          form: best.forms[i].id,
          list: best.glosses[i],
        })),
      ),
    );
    if (claims.length < 2) return pooled;
    return pooled.map((hypotheses, word) =>
      hypotheses.map((hypothesis) =>
        this.newMorphsOf(hypothesis).reduce((revised, index) => {
          const { id } = hypothesis.forms[index];
          const rivals = claims.filter((claim) => claim.word !== word && claim.form !== id);
          const list = excluding(
            hypothesis.glosses[index],
            rivals.map((rival) => rival.list),
          );
          return list ? withGlosses(revised, index, list) : revised;
        }, hypothesis),
      ),
    );
  }

  private newMorphsOf({ morphs, forms }: Hypothesis): number[] {
    const indices: number[] = [];
    for (let i = 0; i < morphs.length; i++)
      if (morphs[i].gloss === undefined && !this.lexicon.entry(forms[i])) indices.push(i);
    return indices;
  }

  private pooled(hypothesis: Hypothesis): Hypothesis {
    return this.newMorphsOf(hypothesis).reduce((revised, index) => {
      const pool = this.pools.get(hypothesis.forms[index].id);
      if (!pool || pool.occurrences < 2) return revised;
      pool.best ??= [...pool.sums.values()].sort(byConfidence).slice(0, MOST_POOLED);
      const sums = new Map<number, RankedGloss>();
      addInto(sums, pool.best, 1 / (pool.weight + OWN_SAY));
      addInto(sums, hypothesis.glosses[index], OWN_SAY / (pool.weight + OWN_SAY));
      return withGlosses(revised, index, [...sums.values()].sort(byConfidence));
    }, hypothesis);
  }
}

const rootOf = ({ terms }: Gloss): number | undefined =>
  terms.length === 1 ? terms[0].root : undefined;

/** Lowers each gloss by the chance that a rival has its word. Nothing, if none has any. */
function excluding(list: RankedGloss[], rivals: RankedGloss[][]): RankedGloss[] | undefined {
  let lost = 0;
  const lowered = list.map(({ gloss, confidence }) => {
    const root = rootOf(gloss);
    let left = confidence;
    for (const rival of root === undefined ? [] : rivals) {
      let claimed = 0;
      for (const other of rival) if (rootOf(other.gloss) === root) claimed += other.confidence;
      left *= 1 - EXCLUSION * claimed;
    }
    lost += confidence - left;
    return { gloss, confidence: left };
  });
  if (lost === 0) return undefined;
  for (const one of lowered) one.confidence /= 1 - lost;
  return lowered.sort(byConfidence);
}
