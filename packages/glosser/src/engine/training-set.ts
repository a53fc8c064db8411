import type { FeatureRows, LatticeSequence } from '@glosskit/crf';
import type { FeatureTable } from '../features/declare.js';
import { IntMap } from './int-map.js';
import type { Recording, Rows } from './recorder.js';

/** About how often a flag occurs. Guessing how many there are saves growing their table. */
const USES_OF_A_FLAG = 4;

function rowsOf(
  { starts, entries }: Rows,
  first: number,
  end: number,
  values?: Float32Array,
): FeatureRows {
  return { starts: starts.subarray(first, end + 1), ids: entries, values };
}

/** Recorded lattices with their features numbered: first the table's measures, then the flags. */
export class TrainingSet {
  readonly sequences: LatticeSequence[] = [];
  private readonly ids: IntMap;

  constructor(
    readonly table: FeatureTable,
    expected: readonly Recording[],
  ) {
    const uses = expected.reduce((sum, { flags }) => sum + flags.entries.length, 0);
    this.ids = new IntMap(uses / USES_OF_A_FLAG);
    this.ids.number(new Int32Array(table.weights.length).map((_, place) => place));
  }

  /** The flags' keys, in the order of their numbers. */
  flagKeys(): Int32Array {
    return this.ids.numbered().subarray(this.table.weights.length);
  }

  /** Numbers the recording's features in place. */
  add({ lengths, widths, allowed, biases, flags, measures, values, edges }: Recording): void {
    this.ids.number(flags.entries);
    this.ids.number(edges.entries);
    let [position, node, edge] = [0, 0, 0];
    for (const length of lengths) {
      const [firstNode, firstEdge] = [node, edge];
      for (let at = position; at < position + length; at++) {
        node += widths[at];
        if (at > position) edge += widths[at - 1] * widths[at];
      }
      this.sequences.push({
        widths: widths.subarray(position, (position += length)),
        nodes: rowsOf(flags, firstNode, node),
        measures: rowsOf(measures, firstNode, node, values),
        edges: rowsOf(edges, firstEdge, edge),
        biases: biases.subarray(firstNode, node),
        allowed: allowed.subarray(firstNode, node),
      });
    }
  }
}
