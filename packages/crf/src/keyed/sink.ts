/** Takes attributes as keys, which are 32-bit integers such as the hashes of names. */
export interface KeySink {
  add(key: number, value: number): void;
}

/**
 * Takes the attributes of one item after another. The same code can then describe items for
 * training and for tagging, and neither builds a string or an array for them.
 */
export interface ItemSink<Group> extends KeySink {
  /** Bundles attributes that many items share, such as a word's n-grams, to be added up once. */
  group(fill: (members: KeySink) => void): Group;
  /** Adds the group's attributes, with their values multiplied by `value`. */
  addGroup(group: Group, value: number): void;
  endItem(): void;
}
