import { crfError } from '../errors.js';
import { AttributeInterner } from './attributes.js';
import { countAttributes, type AttributeCounts } from './counts.js';
import { ItemList, type Items } from './item-list.js';
import { LabelSet } from './labels.js';
import type { Attribute, CrfOptions, LabelChoice, LabelledItems } from './types.js';

export interface UnlabelledCorpus extends Items {
  attributes: Attribute[];
  /** Attributes that stand for several others. Each has its members as one item here. */
  groups: Items & { ids: number[] };
}

/** Training data as integers. */
export interface Corpus extends UnlabelledCorpus {
  labels: LabelSet;
  counts: AttributeCounts;
  /** Each sequence's first item, then their number. */
  sequenceStarts: number[];
  /** For each item, an index into `choices`. */
  itemChoices: number[];
  /** Sets of labels. The first are the single labels, in order. */
  choices: (readonly number[])[];
}

/** Interns attributes as they arrive, so that a generator's strings need not all exist at once. */
export class CorpusBuilder {
  private readonly attributes = new AttributeInterner();
  private readonly items = new ItemList();
  private readonly labels: LabelChoice[][] = [];

  add({ items, labels }: LabelledItems): void {
    if (items.length !== labels.length) {
      throw crfError(
        'crf-invalid-input',
        `Sequence ${this.labels.length + 1} has ${items.length} items but ${labels.length} labels.`,
        'Give one label for each item, or null where it is unknown.',
      );
    }
    this.attributes.intern(items, this.items);
    this.labels.push([...labels]);
  }

  finish(options: CrfOptions): Corpus {
    const groups = { ...new ItemList().finish(), ids: [] };
    const items = { ...this.items.finish(), attributes: this.attributes.list(), groups };
    return labelItems(items, this.labels, options);
  }
}

/** Divides the items into sequences, each as long as its list of labels. */
export function labelItems(
  items: UnlabelledCorpus,
  sequences: readonly (readonly LabelChoice[])[],
  options: CrfOptions,
): Corpus {
  const itemLabels = sequences.flat();
  const named = itemLabels.flatMap((choice) => choice ?? []);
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
  const sequenceStarts = [0];
  sequences.forEach(({ length }, index) => sequenceStarts.push(sequenceStarts[index] + length));
  const corpus = {
    ...items,
    labels,
    counts: countAttributes(items),
    sequenceStarts,
    ...internChoices(itemLabels, labels),
  };
  checkPathsExist(corpus);
  return corpus;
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
