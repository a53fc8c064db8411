import { crfError } from '../errors.js';
import { AttributeInterner } from './attributes.js';
import { LabelSet } from './labels.js';
import type { Attribute, CrfOptions, Item, LabelChoice, LabelledItems } from './types.js';

/** Training data as integers. Each `...Starts` array has one more entry, for the end. */
export interface Corpus {
  labels: LabelSet;
  attributes: Attribute[];
  /** Each sequence's first item. */
  sequenceStarts: number[];
  /** Each item's first occurrence. */
  itemStarts: number[];
  /** An attribute, or `~attribute` where it takes the next of `values`. */
  occurrences: Int32Array;
  values: number[];
  /** For each item, an index into `choices`. */
  itemChoices: number[];
  /** Sets of labels. The first are the single labels, in order. */
  choices: (readonly number[])[];
}

/** Interns attributes as they arrive, so that a generator's strings need not all exist at once. */
export class CorpusBuilder {
  private readonly attributes = new AttributeInterner();
  private readonly sequenceStarts = [0];
  private readonly itemStarts = [0];
  private readonly values: number[] = [];
  private readonly itemLabels: LabelChoice[] = [];
  private occurrences = new Int32Array(1024);
  private size = 0;

  add({ items, labels }: LabelledItems): void {
    if (items.length !== labels.length) {
      throw crfError(
        'crf-invalid-input',
        `Sequence ${this.sequenceStarts.length} has ${items.length} items but ${labels.length} labels.`,
        'Give one label for each item, or null where it is unknown.',
      );
    }
    this.addItems(items);
    for (const label of labels) this.itemLabels.push(label);
    this.sequenceStarts.push(this.itemLabels.length);
  }

  finish(options: CrfOptions): Corpus {
    const named = this.itemLabels.flatMap((choice) => choice ?? []);
    if (named.length === 0) {
      const remedy = 'Give at least one labelled item.';
      throw crfError('crf-invalid-input', 'The training data has no labels.', remedy);
    }
    const names = [...new Set([...(options.labels ?? []), ...named])];
    if (names.some((name) => typeof name !== 'string')) {
      const remedy = 'Turn numbers into strings, and use null for a label that is unknown.';
      throw crfError('crf-invalid-input', 'A label is not a string.', remedy);
    }
    const labels = LabelSet.withRule(names, options.allowTransition);
    const corpus = {
      labels,
      attributes: this.attributes.list(),
      sequenceStarts: this.sequenceStarts,
      itemStarts: this.itemStarts,
      occurrences: this.occurrences.subarray(0, this.size),
      values: this.values,
      ...internChoices(this.itemLabels, labels),
    };
    checkPathsExist(corpus);
    return corpus;
  }

  private addItems(items: readonly Item[]): void {
    const count = items.reduce((sum, item) => sum + item.length, 0);
    if (this.size + count > this.occurrences.length) {
      const larger = new Int32Array(2 * (this.size + count));
      larger.set(this.occurrences);
      this.occurrences = larger;
    }
    this.attributes.intern(items, count, this.occurrences, this.size);
    for (const item of items) {
      for (let i = 0; i < item.length; i++) {
        const entry = item[i];
        if (typeof entry !== 'object') continue;
        this.occurrences[this.size + i] ^= -1;
        this.values.push(entry[1]);
      }
      this.itemStarts.push((this.size += item.length));
    }
  }
}

function internChoices(itemLabels: readonly LabelChoice[], labels: LabelSet) {
  const choices = labels.names.map((name) => labels.idsOf(name));
  const indexes = new Map(choices.map((ids, index) => [ids.join(), index]));
  const itemChoices = itemLabels.map((choice) => {
    if (typeof choice === 'string') return labels.idOf(choice);
    const ids = labels.idsOf(choice);
    const key = ids.join();
    let index = indexes.get(key);
    if (index === undefined) indexes.set(key, (index = choices.push(ids) - 1));
    return index;
  });
  return { choices, itemChoices };
}

function checkPathsExist({ labels, sequenceStarts, itemChoices, choices }: Corpus): void {
  for (let sequence = 1; sequence < sequenceStarts.length; sequence++) {
    const indexes = itemChoices.slice(sequenceStarts[sequence - 1], sequenceStarts[sequence]);
    const position = labels.findDeadEnd(indexes.map((index) => choices[index]));
    if (position < 0) continue;
    throw crfError(
      'crf-invalid-input',
      `Item ${position + 1} of sequence ${sequence} has no label that is allowed there.`,
      'Correct its label, or allow the transition.',
    );
  }
}
