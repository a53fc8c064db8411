import type { MinimizeOptions } from '../optimize/minimize.js';

/** Something observed at a position, such as `suffix=ing`. `1` and `'1'` are different attributes. */
export type Attribute = string | number;

/** One position's attributes. Each has the value 1, unless it is paired with another. */
export type Item = readonly (Attribute | readonly [attribute: Attribute, value: number])[];

/** What is known of a position: its label, the labels that it may have, or nothing. */
export type LabelChoice = string | readonly string[] | null | undefined;

export interface LabelledItems {
  items: readonly Item[];
  /** One for each item. */
  labels: readonly LabelChoice[];
}

/** Read once, so a generator or a stream need not hold every sequence's strings in memory. */
export type TrainingData = Iterable<LabelledItems> | AsyncIterable<LabelledItems>;

/** Whether one label may follow another. `null` stands for the start or end of the sequence. */
export type TransitionRule = (from: string | null, to: string | null) => boolean;

export interface CrfOptions extends Omit<MinimizeOptions, 'scales'> {
  /** Default `lbfgs`. `online` is AdaGrad on the same objective, one sequence at a time. */
  algorithm?: 'lbfgs' | 'online';
  /** CRFsuite's `c2`. Default 1. */
  l2?: number;
  /** Labels to list first in the model, whether or not the data has them. */
  labels?: readonly string[];
  /** Transitions that it refuses never occur, in training or in tagging. */
  allowTransition?: TransitionRule;
  /** Which label pairs get a weight. Default `all`; CRFsuite's default is `seen`. */
  transitions?: 'all' | 'seen';
  /** Which attribute and label pairs get a weight. Default `seen`. */
  states?: 'all' | 'seen';
  /** Attributes that occur less often than this are ignored. Default 1. */
  minCount?: number;
  /** Online only: passes over the data. Default 10. */
  epochs?: number;
  /** Online only. Default 0.2. */
  learningRate?: number;
  /** Online only: fixes the order of the sequences. Default 1. */
  seed?: number;
}

export interface ScoredLabels {
  labels: string[];
  probability: number;
}
