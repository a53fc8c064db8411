import { getOrCreate } from '../engine/tally.js';
import { isStem, type Morphology, type Unit } from './morphology.js';
import type { Proposal } from './ranking.js';

/** Which new stems the words of one text suggest. A stem that explains several words is likelier. */
export class NewStems {
  /** For each stem: how strongly each word type suggests it, and the sum. */
  private readonly votes = new Map<string, { total: number; byWord: Map<string, number> }>();

  constructor(morphology: Morphology, proposalsByWord: ReadonlyMap<string, readonly Proposal[]>) {
    proposalsByWord.forEach((proposals, word) => {
      for (const { parts, shortfall } of proposals) {
        const stem = parts.find(({ unit }) => isStem(unit) && morphology.morphCount(unit) === 0);
        if (!stem || shortfall === undefined) continue;
        const votes = getOrCreate(this.votes, stem.unit.key, () => ({
          total: 0,
          byWord: new Map<string, number>(),
        }));
        if (votes.byWord.has(word)) continue;
        const vote = Math.exp(-shortfall / 2);
        votes.byWord.set(word, vote);
        votes.total += vote;
      }
    });
  }

  supportBesides(word: string, { key }: Unit): number {
    const votes = this.votes.get(key);
    return votes ? votes.total - (votes.byWord.get(word) ?? 0) : 0;
  }
}
