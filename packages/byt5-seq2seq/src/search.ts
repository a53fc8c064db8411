import { assertNumbers, checkpoint, logSumExp, topIndices } from '@glosskit/onnx';
import type { Constraint } from './constraint.js';
import type { Stepper } from './decoder.js';

export interface Request {
  ids: readonly number[];
  /** The most tokens to write, counting the end token. */
  maxLength: number;
  constraint?: Constraint;
}

export interface Generated {
  /** With the end token, if the model reached it. */
  ids: number[];
  logProbabilities: number[];
  /** False if the length limit stopped it. */
  finished: boolean;
}

interface Hypothesis {
  parent?: Hypothesis;
  id: number;
  /** The log probability of all its tokens. */
  score: number;
  constraint?: Constraint;
}

/** The search for one sentence. `live` is indexed by the slot that holds each history. */
interface Row {
  index: number;
  live: (Hypothesis | undefined)[];
  /** The best outputs that have ended, best first, with their scores after the length penalty. */
  ended: { hypothesis: Hypothesis; rank: number }[];
}

export interface SearchSettings {
  beams: number;
  startId: number;
  endId: number;
  lengthPenalty?: number;
  signal?: AbortSignal;
}

interface Extension extends Hypothesis {
  parentSlot: number;
}

function extensions(parent: Hypothesis, slot: number, scores: Float32Array, count: number) {
  const { constraint } = parent;
  const total = logSumExp(scores);
  if (!Number.isFinite(total)) assertNumbers(scores);
  // Subtracting in float32 could tie two close logits, so an unconstrained choice is made on them.
  if (constraint) {
    for (let i = 0; i < scores.length; i++) scores[i] -= total;
    constraint.adjust(scores);
  }
  const accept = constraint && ((id: number) => constraint.after(id) !== undefined);
  return topIndices(scores, count, accept).map((id): Extension => ({
    parent,
    parentSlot: slot,
    id,
    score: parent.score + scores[id] - (constraint ? 0 : total),
    constraint: constraint?.after(id),
  }));
}

/** Leaves each parent's first child in its slot, so that only the others' histories are copied. */
function seat(children: readonly Extension[], copy: (from: number, to: number) => void) {
  const slots: (Hypothesis | undefined)[] = [];
  const displaced: Extension[] = [];
  for (const child of children) {
    if (slots[child.parentSlot]) displaced.push(child);
    else slots[child.parentSlot] = child;
  }
  let free = 0;
  for (const child of displaced) {
    while (slots[free]) free++;
    slots[free] = child;
    copy(child.parentSlot, free);
  }
  return slots;
}

function unwind(last: Hypothesis, finished: boolean): Generated {
  const ids: number[] = [];
  const logProbabilities: number[] = [];
  for (let node = last; node.parent; node = node.parent) {
    ids.push(node.id);
    logProbabilities.push(node.score - node.parent.score);
  }
  return { ids: ids.reverse(), logProbabilities: logProbabilities.reverse(), finished };
}

/** Beam search. One beam is greedy decoding. With a length penalty it follows Transformers'. */
export async function search(
  decoder: Stepper,
  requests: readonly Request[],
  { beams, startId, endId, lengthPenalty = 0, signal }: SearchSettings,
): Promise<Generated[]> {
  const penalty = beams > 1 ? lengthPenalty : 0;
  // Without a penalty scores only fall, so nothing below the best ended output can overtake it.
  const [width, kept] = penalty === 0 ? [beams, 1] : [2 * beams, beams];
  const results = new Array<Generated>(requests.length);
  const rows = requests.map(({ constraint }, index): Row => ({
    index,
    live: [{ id: startId, score: 0, constraint }],
    ended: [],
  }));
  for (let length = 1; rows.length > 0; length++) {
    await checkpoint(signal);
    const tokens = new Int32Array(rows.length * beams);
    rows.forEach(({ live }, r) =>
      live.forEach((h, slot) => (tokens[r * beams + slot] = h?.id ?? 0)),
    );
    const { data, dims } = await decoder.step(tokens);
    const vocabulary = dims[2];

    // From the end, because dropping a row moves the last one.
    for (let r = rows.length - 1; r >= 0; r--) {
      const row = rows[r];
      const candidates = row.live
        .flatMap((parent, slot) => {
          const start = (r * beams + slot) * vocabulary;
          return parent
            ? extensions(parent, slot, data.subarray(start, start + vocabulary), width)
            : [];
        })
        .sort((a, b) => b.score - a.score)
        .slice(0, width);
      const rankOf = ({ score }: Hypothesis): number => score / length ** penalty;
      for (const hypothesis of candidates.slice(0, beams)) {
        if (hypothesis.id === endId) row.ended.push({ hypothesis, rank: rankOf(hypothesis) });
      }
      row.ended = row.ended.sort((a, b) => b.rank - a.rank).slice(0, kept);
      const floor = row.ended[kept - 1]?.rank ?? -Infinity;
      const open = candidates
        .filter((each) => each.id !== endId && (penalty !== 0 || each.score > floor))
        .slice(0, beams);
      if (open.length > 0 && rankOf(open[0]) > floor && length < requests[row.index].maxLength) {
        row.live = seat(open, (from, to) => decoder.copyBeam(r, from, to));
        continue;
      }
      const best = row.ended.at(0)?.hypothesis;
      results[row.index] = unwind(best ?? open[0] ?? { id: startId, score: 0 }, best !== undefined);
      rows[r] = rows[rows.length - 1];
      rows.pop();
      decoder.dropRow(r);
    }
  }
  return results;
}
