import type { Pacer } from './pacer.js';

/** Counts from which an item can be taken out and put back. */
export interface Counts<Item> {
  add(item: Item, amount: 1 | -1): void;
}

export function blocksOf<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  );
}

/**
 * Visits each block with its own counts removed. Its rare morphs then look unknown, as a new text's
 * will, and the model learns how far counts can be trusted.
 */
export function visitHeldOut<Item>(
  counts: Counts<Item>,
  blocks: readonly Item[][],
  stage: string,
  pacer: Pacer,
  visit: (block: Item[]) => void,
): Promise<void> {
  return pacer.forEach(stage, blocks, (block) => {
    for (const item of block) counts.add(item, -1);
    visit(block);
    for (const item of block) counts.add(item, 1);
  });
}
