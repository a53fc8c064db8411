import { checkpoint, logSumExp, topIndices } from '@glosskit/onnx';
import type { Constraint } from './constraint.js';
import type { Decoder } from './decoder.js';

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
  best?: Hypothesis;
}

export interface SearchSettings {
  beams: number;
  startId: number;
  endId: number;
  signal?: AbortSignal;
}

interface Extension extends Hypothesis {
  parentSlot: number;
}

function extensions(parent: Hypothesis, slot: number, scores: Float32Array, count: number) {
  const { constraint } = parent;
  const total = logSumExp(scores);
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

/** Beam search for the likeliest output, with no length penalty. One beam is greedy decoding. */
export async function search(
  decoder: Pick<Decoder, 'step' | 'copyBeam' | 'dropRow'>,
  requests: readonly Request[],
  { beams, startId, endId, signal }: SearchSettings,
): Promise<Generated[]> {
  const results = new Array<Generated>(requests.length);
  const rows = requests.map(({ constraint }, index): Row => ({
    index,
    live: [{ id: startId, score: 0, constraint }],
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
            ? extensions(parent, slot, data.subarray(start, start + vocabulary), beams)
            : [];
        })
        .sort((a, b) => b.score - a.score)
        .slice(0, beams);
      const ended = candidates.find(({ id }) => id === endId);
      if (ended && ended.score > (row.best?.score ?? -Infinity)) row.best = ended;
      // Scores only fall, so nothing below the best finished output can overtake it.
      const floor = row.best?.score ?? -Infinity;
      const open = candidates.filter(({ id, score }) => id !== endId && score > floor);
      if (open.length > 0 && length < requests[row.index].maxLength) {
        row.live = seat(open, (from, to) => decoder.copyBeam(r, from, to));
        continue;
      }
      const last = row.best ?? open[0] ?? { id: startId, score: 0 };
      results[row.index] = unwind(last, row.best !== undefined);
      rows[r] = rows[rows.length - 1];
      rows.pop();
      decoder.dropRow(r);
    }
  }
  return results;
}
