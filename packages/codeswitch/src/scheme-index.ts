import { OUTSIDE, SPAN_LAYERS, perLayer, type Labels, type Layer } from './model.js';
import type { Scheme } from './scheme.js';
import { mayFollow } from './spans.js';

/** Whether a token may have the labels `next` after `previous`, which is undefined at the start. */
export const continues = (previous: Labels | undefined, next: Labels): boolean =>
  SPAN_LAYERS.every((layer) => mayFollow(previous?.[layer], next[layer]));

/** A scheme in numbers, for the loops that run on every token. */
export class SchemeIndex {
  /** For each state: the place of its label among the layer's. */
  readonly places: Record<Layer, number[]>;
  /** The states with each entity label, and under `undefined` all of them. */
  readonly statesByEntity = new Map<string | undefined, number[]>();
  /** The places of the languages that occur inside named entities, and outside. */
  readonly languagesInside: number[];
  readonly languagesOutside: number[];
  /** For each entity class: its labels for the first token and for the others. */
  readonly entityLabels = new Map<string, [string, string]>();
  /** Whether a state may start a sentence; then, for each state, whether it may follow that. */
  readonly follows: boolean[][];

  constructor({ labels, states }: Scheme) {
    const all = states.map((_, state) => state);
    const places = perLayer((layer) => states.map((state) => labels[layer].indexOf(state[layer])));
    this.places = places;
    this.statesByEntity.set(undefined, all);
    for (const label of labels.entity) {
      const own = all.filter((state) => states[state].entity === label);
      if (own.length > 0) this.statesByEntity.set(label, own);
      const name = label.slice(2);
      const ends = [`B-${name}`, `I-${name}`].map(
        (end) => labels.entity.find((e) => e === end) ?? end,
      );
      if (label !== OUTSIDE) this.entityLabels.set(name, [ends[0], ends[1]]);
    }
    [this.languagesInside, this.languagesOutside] = [true, false].map((isInside) => {
      const own = all.filter((state) => (states[state].entity !== OUTSIDE) === isInside);
      return [...new Set(own.map((state) => places.language[state]))];
    });
    this.follows = [undefined, ...states].map((from) => states.map((to) => continues(from, to)));
  }
}

const indexes = new WeakMap<Scheme, SchemeIndex>();

export function indexOf(scheme: Scheme): SchemeIndex {
  const index = indexes.get(scheme) ?? new SchemeIndex(scheme);
  indexes.set(scheme, index);
  return index;
}
