/** Takes attributes as keys, which are 32-bit integers such as the hashes of names. */
export interface KeySink {
  add(key: number, value: number): void;
}

/**
 * Takes the attributes of one item after another. The same code can then describe items for
 * training and for tagging, and neither builds a string or an array for them.
 */
export interface ItemSink extends KeySink {
  /** Bundles attributes that many items share, such as a word's n-grams, to be added up once. */
  group(fill: (members: KeySink) => void): number;
  /** Whether a group can still be added. A sink may forget old ones, to stay within its memory. */
  hasGroup(group: number): boolean;
  /** Adds the group's attributes, with their values multiplied by `value`. */
  addGroup(group: number, value: number): void;
  endItem(): void;
}
