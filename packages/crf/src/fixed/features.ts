import { checkFitsInMemory } from '../kernel/kernel.js';
import type { Corpus } from './corpus.js';
import { attributeOf } from './item-list.js';
import type { CrfOptions } from './types.js';

/**
 * Which weights exist, as a sparse matrix with a column for each label. There is a row for the
 * transitions from each label, then a row for each attribute.
 */
export interface FeatureTable {
  /** Each row's first feature, then the number of features. */
  rowStarts: Int32Array;
  featureLabels: Uint16Array;
}

/** A bit for each row and label. */
class PairSet {
  readonly words: number;
  readonly bits: Int32Array;

  constructor(rows: number, labels: number) {
    this.words = Math.ceil(labels / 32);
    this.bits = new Int32Array(rows * this.words);
  }

  add(row: number, label: number): void {
    this.bits[row * this.words + (label >> 5)] |= 1 << label;
  }

  toTable(rows: number): FeatureTable {
    const { bits, words } = this;
    let count = 0;
    for (let at = 0; at < bits.length; at++) {
      for (let word = bits[at]; word !== 0; word &= word - 1) count++;
    }
    // A weight and its gradient are the least that any trainer keeps.
    checkFitsInMemory(count * 16);
    const rowStarts = new Int32Array(rows + 1);
    const featureLabels = new Uint16Array(count);
    let feature = 0;
    for (let row = 0; row < rows; row++) {
      for (let at = 0; at < words; at++) {
        for (let word = bits[row * words + at]; word !== 0; word &= word - 1) {
          featureLabels[feature++] = at * 32 + 31 - Math.clz32(word & -word);
        }
      }
      rowStarts[row + 1] = feature;
    }
    return { rowStarts, featureLabels };
  }
}

export function selectFeatures(corpus: Corpus, options: CrfOptions): FeatureTable {
  const rows = corpus.labels.count + corpus.attributes.length;
  const pairs = new PairSet(rows, corpus.labels.count);
  addTransitions(pairs, corpus, options);
  addStates(pairs, corpus, options);
  return pairs.toTable(rows);
}

function addTransitions(pairs: PairSet, corpus: Corpus, options: CrfOptions): void {
  const { labels, sequenceStarts, itemChoices, choices } = corpus;
  const addAll = (sources: readonly number[], targets: readonly number[]) => {
    for (const from of sources) {
      for (const to of targets) if (labels.allows(from, to)) pairs.add(from, to);
    }
  };
  if (options.transitions !== 'seen') return addAll(labels.idsOf(null), labels.idsOf(null));
  for (let sequence = 1; sequence < sequenceStarts.length; sequence++) {
    for (let item = sequenceStarts[sequence - 1] + 1; item < sequenceStarts[sequence]; item++) {
      addAll(choices[itemChoices[item - 1]], choices[itemChoices[item]]);
    }
  }
}

function addStates(pairs: PairSet, corpus: Corpus, options: CrfOptions): void {
  const { labels, itemStarts, occurrences, itemChoices, choices } = corpus;
  const { minCount = 1, states = 'seen' } = options;
  const { counts } = corpus.counts;
  const addAll = (attribute: number): void => {
    if (counts[attribute] < minCount) return;
    for (let label = 0; label < labels.count; label++) pairs.add(labels.count + attribute, label);
  };
  if (states === 'all') return counts.forEach((_, attribute) => addAll(attribute));
  for (const member of corpus.groups.occurrences) addAll(attributeOf(member));
  itemChoices.forEach((choice, item) => {
    // An item that may have any label is evidence for none.
    if (choices[choice].length === labels.count) return;
    for (const label of choices[choice]) {
      for (let at = itemStarts[item]; at < itemStarts[item + 1]; at++) {
        const attribute = attributeOf(occurrences[at]);
        if (counts[attribute] >= minCount) pairs.add(labels.count + attribute, label);
      }
    }
  });
}
