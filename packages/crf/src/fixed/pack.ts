import { checkFitsInMemory, roundUp } from '../kernel/kernel.js';
import type { Corpus } from './corpus.js';
import type { FeatureTable } from './features.js';
import type { LabelSet } from './labels.js';
import { writeStreams, type Streams } from './stream.js';

/** Training data as the kernel takes it. Plain data, so that it can be sent to a worker. */
export interface PackedCorpus extends Streams {
  labelCount: number;
  /** Cells in a dense row: the labels, padded to whole cache lines. */
  stride: number;
  longest: number;
  featureLabels: Uint16Array;
  /** The transition rows, the dense attributes and the groups. */
  denseRows: number;
  /** Pairs of a feature and its cell in the dense rows. */
  slots: Uint32Array;
  /** For assembly/pairs.ts. Empty where the whole transition matrix is to be used. */
  pairs: Uint32Array;
  /** Rows of 0 and -Infinity: what may follow each label. */
  transitionMask: Float64Array;
  /** Likewise: the labels that may start, end and occur, then each label choice. */
  masks: Float64Array;
}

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
  const dense = chooseDenseRows(corpus, table, stride, useDense);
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
    ...writeStreams(corpus, table.rowStarts.subarray(labels.count), dense.offsets),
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

function chooseDenseRows(corpus: Corpus, table: FeatureTable, stride: number, useDense: boolean) {
  const { rowStarts, featureLabels } = table;
  const labels = corpus.labels.count;
  // Offset 0 is a transition row, so for an attribute it means "not dense".
  const offsets = new Uint32Array(rowStarts.length - 1);
  const slots = new Uint32Array(2 * featureLabels.length);
  let count = 0;
  let end = 0;
  for (let row = 0; row < offsets.length; row++) {
    const size = rowStarts[row + 1] - rowStarts[row];
    if (row >= labels && !(useDense && size * DENSE_SHARE >= stride)) continue;
    for (let feature = rowStarts[row]; feature < rowStarts[row + 1]; feature++) {
      slots[end++] = feature;
      slots[end++] = count * stride + featureLabels[feature];
    }
    offsets[row] = count++ * stride * 8;
  }
  for (const id of corpus.groups.ids) offsets[labels + id] = count++ * stride * 8;
  return { count, offsets: offsets.subarray(labels), slots: slots.slice(0, end) };
}
