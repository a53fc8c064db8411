// Lays training data out for the kernel, as one stream of 32-bit words that it reads in order.
//
//   sequence: length, whether it is partly labelled, its items
//   item:     its label choice, the byte offsets at which its three lists end, the lists
//
// Each attribute goes in the list that is quickest for it:
//   dense:  the byte offset of a row with a cell for every label, which SIMD adds whole
//   listed: its few features, one word each, so that no short loop is mispredicted
//   runs:   first feature, end feature and an f64 value
import { checkFitsInMemory, roundUp } from '../kernel/kernel.js';
import type { Corpus } from './corpus.js';
import { attributeOf, type FeatureTable } from './features.js';
import type { LabelSet } from './labels.js';

/** Plain data, so that it can be sent to a worker. */
export interface PackedCorpus {
  labelCount: number;
  /** Cells in a dense row: the labels, padded to whole cache lines. */
  stride: number;
  longest: number;
  featureLabels: Uint16Array;
  /** The transition rows and the dense attributes. */
  denseRows: number;
  /** Pairs of a feature and its cell in the dense rows. */
  slots: Uint32Array;
  /** For assembly/pairs.ts. Empty where the whole transition matrix is to be used. */
  pairs: Uint32Array;
  /** Rows of 0 and -Infinity: what may follow each label. */
  transitionMask: Float64Array;
  /** Likewise: the labels that may start, end and occur, then each label choice. */
  masks: Float64Array;
  stream: Uint32Array;
  /** Each sequence's first word, then the stream's length. */
  sequenceOffsets: number[];
}

const ITEM_HEADER = 4;
const RUN = 4;
/** A dense row pays once an attribute has a feature for one label in this many. */
const DENSE_SHARE = 6;
/** Listing transitions pays while no more than one label pair in this many has a weight. */
const SPARSE_SHARE = 8;
const PAIR = 6;

export function packCorpus(corpus: Corpus, table: FeatureTable, useDense: boolean): PackedCorpus {
  const { labels, choices, sequenceStarts } = corpus;
  const stride = roundUp(labels.count, 8);
  const maskRows = (rows: number, allows: (row: number, label: number) => boolean) => {
    checkFitsInMemory(rows * stride * 8);
    const cells = new Float64Array(rows * stride).fill(-Infinity);
    for (let row = 0; row < rows; row++) {
      for (let label = 0; label < labels.count; label++) {
        if (allows(row, label)) cells[row * stride + label] = 0;
      }
    }
    return cells;
  };
  const dense = chooseDenseRows(table, labels.count, stride, useDense);
  return {
    labelCount: labels.count,
    stride,
    longest: sequenceStarts.reduce(
      (most, end, index) => Math.max(most, end - (sequenceStarts[index - 1] ?? 0)),
      0,
    ),
    featureLabels: table.featureLabels,
    denseRows: dense.count,
    slots: dense.slots,
    pairs: listPairs(labels, table),
    transitionMask: maskRows(labels.count, (from, to) => labels.allows(from, to)),
    masks: maskRows(3 + choices.length, (row, label) => {
      if (row === 0) return labels.allows(labels.count, label);
      if (row === 1) return labels.allows(label, labels.count);
      return row === 2 || choices[row - 3].includes(label);
    }),
    ...writeStream(corpus, table.rowStarts.subarray(labels.count), dense.offsets),
  };
}

function listPairs(labels: LabelSet, { rowStarts, featureLabels }: FeatureTable): Uint32Array {
  const all = labels.idsOf(null);
  const isSparse =
    rowStarts[labels.count] * SPARSE_SHARE <= labels.count ** 2 &&
    all.every((from) => all.every((to) => labels.allows(from, to)));
  if (!isSparse) return new Uint32Array(0);
  const pairs = all.flatMap((from) =>
    Array.from(featureLabels.subarray(rowStarts[from], rowStarts[from + 1]), (to) => [from, to]),
  );
  // Along diagonals neighbours share no label, so no sum waits for the one before.
  pairs.sort((a, b) => a[1] - a[0] - (b[1] - b[0]));
  const words = new Uint32Array(pairs.length * PAIR);
  pairs.forEach(([from, to], index) => words.set([8 * from, 8 * to], index * PAIR));
  return words;
}

function chooseDenseRows(table: FeatureTable, labels: number, stride: number, useDense: boolean) {
  const { rowStarts, featureLabels } = table;
  // Offset 0 is a transition row, so for an attribute it means "not dense".
  const offsets = new Uint32Array(rowStarts.length - 1);
  const slots: number[] = [];
  let count = 0;
  for (let row = 0; row < offsets.length; row++) {
    const size = rowStarts[row + 1] - rowStarts[row];
    if (row >= labels && !(useDense && size * DENSE_SHARE >= stride)) continue;
    for (let feature = rowStarts[row]; feature < rowStarts[row + 1]; feature++) {
      slots.push(feature, count * stride + featureLabels[feature]);
    }
    offsets[row] = count++ * stride * 8;
  }
  return { count, offsets: offsets.subarray(labels), slots: Uint32Array.from(slots) };
}

function writeStream(corpus: Corpus, starts: Int32Array, denseOffsets: Uint32Array) {
  const { labels, sequenceStarts, itemStarts, itemChoices, occurrences, values } = corpus;
  let words = 2 * sequenceStarts.length + ITEM_HEADER * itemChoices.length;
  for (let at = 0; at < occurrences.length; at++) {
    const id = occurrences[at];
    words += id < 0 ? RUN : denseOffsets[id] ? 1 : Math.min(RUN, starts[id + 1] - starts[id]);
  }
  checkFitsInMemory(words * 4);
  const stream = new Uint32Array(words);
  const view = new DataView(stream.buffer);
  let nextValue = 0;

  function writeItem(item: number, header: number): number {
    const [first, last] = [itemStarts[item], itemStarts[item + 1]];
    let end = header + ITEM_HEADER;
    stream[header] = itemChoices[item];
    for (let at = first; at < last; at++) {
      const id = occurrences[at];
      if (id >= 0 && denseOffsets[id]) stream[end++] = denseOffsets[id];
    }
    stream[header + 1] = (end - header) * 4;
    for (let at = first; at < last; at++) {
      const id = occurrences[at];
      if (id < 0 || denseOffsets[id] || starts[id + 1] - starts[id] > RUN) continue;
      for (let feature = starts[id]; feature < starts[id + 1]; feature++) stream[end++] = feature;
    }
    stream[header + 2] = (end - header) * 4;
    for (let at = first; at < last; at++) {
      const id = attributeOf(occurrences[at]);
      const hasValue = occurrences[at] < 0;
      if (!hasValue && (denseOffsets[id] || starts[id + 1] - starts[id] <= RUN)) continue;
      stream[end] = starts[id];
      stream[end + 1] = starts[id + 1];
      view.setFloat64((end + 2) * 4, hasValue ? values[nextValue++] : 1, true);
      end += RUN;
    }
    stream[header + 3] = (end - header) * 4;
    return end;
  }

  const sequenceOffsets = [0];
  let end = 0;
  for (let sequence = 1; sequence < sequenceStarts.length; sequence++) {
    const [first, last] = [sequenceStarts[sequence - 1], sequenceStarts[sequence]];
    if (last > first) {
      stream[end++] = last - first;
      stream[end++] = Number(itemChoices.slice(first, last).some((id) => id >= labels.count));
      for (let item = first; item < last; item++) end = writeItem(item, end);
    }
    sequenceOffsets.push(end);
  }
  return { stream: stream.subarray(0, end), sequenceOffsets };
}
