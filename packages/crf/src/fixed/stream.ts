// Lays training data out for the kernel, as streams of 32-bit words that it reads in order.
//
//   sequence: length, whether it is partly labelled, its items
//   item:     its label choice, the byte offsets at which its four lists end, the lists
//   group:    an item that has the byte offset of its own dense row in place of a label choice
//
// Each attribute goes in the list that is quickest for it:
//   dense:  the byte offset of a row with a cell for every label, which SIMD adds whole
//   scaled: such an offset and an f64 value
//   listed: its few features, one word each, so that no short loop is mispredicted
//   runs:   first feature, end feature and an f64 value
import { checkFitsInMemory } from '../kernel/kernel.js';
import type { Corpus } from './corpus.js';
import { attributeOf, type Items } from './item-list.js';

export interface Streams {
  stream: Uint32Array;
  /** Each sequence's first word, then the stream's length. */
  sequenceOffsets: number[];
  groupStream: Uint32Array;
}

const ITEM_HEADER = 5;
const SCALED = 3;
const RUN = 4;

class StreamWriter {
  end = 0;
  private readonly words: Uint32Array;
  private readonly view: DataView;
  private firstValue = 0;

  constructor(
    private readonly items: Items,
    private readonly starts: Int32Array,
    private readonly denseOffsets: Uint32Array,
    otherWords: number,
  ) {
    const { occurrences, itemStarts } = items;
    let words = otherWords + ITEM_HEADER * itemStarts.length;
    for (let at = 0; at < occurrences.length; at++) {
      const id = attributeOf(occurrences[at]);
      const size = starts[id + 1] - starts[id];
      if (denseOffsets[id]) words += occurrences[at] < 0 ? SCALED : 1;
      else words += occurrences[at] < 0 && size > 0 ? RUN : Math.min(RUN, size);
    }
    checkFitsInMemory(words * 4);
    this.words = new Uint32Array(words);
    this.view = new DataView(this.words.buffer);
  }

  get written(): Uint32Array {
    return this.words.subarray(0, this.end);
  }

  write(word: number): void {
    this.words[this.end++] = word;
  }

  /** Items must be written in order, since each takes the next values. */
  writeItem(item: number, firstWord: number): void {
    const { words, view, starts, denseOffsets } = this;
    const { itemStarts, occurrences, values } = this.items;
    const first = itemStarts[item];
    const last = itemStarts[item + 1];
    const header = this.end;
    let end = header + ITEM_HEADER;
    words[header] = firstWord;
    for (let at = first; at < last; at++) {
      const id = occurrences[at];
      if (id >= 0 && denseOffsets[id]) words[end++] = denseOffsets[id];
    }
    words[header + 1] = (end - header) * 4;
    for (let at = first, next = this.firstValue; at < last; at++) {
      if (occurrences[at] >= 0) continue;
      const value = values[next++];
      if (!denseOffsets[~occurrences[at]]) continue;
      words[end] = denseOffsets[~occurrences[at]];
      view.setFloat64((end + 1) * 4, value, true);
      end += SCALED;
    }
    words[header + 2] = (end - header) * 4;
    for (let at = first; at < last; at++) {
      const id = occurrences[at];
      if (id < 0 || denseOffsets[id] || starts[id + 1] - starts[id] > RUN) continue;
      for (let feature = starts[id]; feature < starts[id + 1]; feature++) words[end++] = feature;
    }
    words[header + 3] = (end - header) * 4;
    for (let at = first; at < last; at++) {
      const id = attributeOf(occurrences[at]);
      const hasValue = occurrences[at] < 0;
      const value = hasValue ? values[this.firstValue++] : 1;
      if (denseOffsets[id] || starts[id + 1] - starts[id] <= (hasValue ? 0 : RUN)) continue;
      words[end] = starts[id];
      words[end + 1] = starts[id + 1];
      view.setFloat64((end + 2) * 4, value, true);
      end += RUN;
    }
    words[header + 4] = (end - header) * 4;
    this.end = end;
  }
}

/** `starts` has each attribute's first feature, and `denseOffsets` its dense row or 0. */
export function writeStreams(
  corpus: Corpus,
  starts: Int32Array,
  denseOffsets: Uint32Array,
): Streams {
  const { labels, sequenceStarts, itemChoices, groups } = corpus;
  const sequences = new StreamWriter(corpus, starts, denseOffsets, 2 * sequenceStarts.length);
  const sequenceOffsets = [0];
  for (let sequence = 1; sequence < sequenceStarts.length; sequence++) {
    const [first, last] = [sequenceStarts[sequence - 1], sequenceStarts[sequence]];
    if (last > first) {
      sequences.write(last - first);
      sequences.write(Number(itemChoices.slice(first, last).some((id) => id >= labels.count)));
      for (let item = first; item < last; item++) sequences.writeItem(item, itemChoices[item]);
    }
    sequenceOffsets.push(sequences.end);
  }
  const members = new StreamWriter(groups, starts, denseOffsets, 0);
  groups.ids.forEach((id, group) => members.writeItem(group, denseOffsets[id]));
  return { stream: sequences.written, sequenceOffsets, groupStream: members.written };
}
