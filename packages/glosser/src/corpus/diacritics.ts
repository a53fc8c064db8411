import { cached } from '../engine/cache.js';
import { hashText, mix } from '../engine/hash.js';
import type { CountTable } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';
import { fold } from './spelling.js';

const CONTRASTS = 1;
const ALTERNATIONS = 2;
/** A mark is free once it has alternated this often for each pair of morphs that marks tell apart. */
const ALTERNATIONS_PER_CONTRAST = 0.25;

/** The marks that one spelling has at a letter and the other lacks. Their letters are the same. */
function marksBetween(a: string, b: string): number[] {
  const [first, second] = [a, b].map((text) => text.normalize('NFD').match(/\P{M}\p{M}*/gu) ?? []);
  const lacking = (from: string[], other: string[]): string[] =>
    from.flatMap((letter, i) =>
      [...letter].slice(1).filter((mark) => !other.at(i)?.includes(mark)),
    );
  return [...lacking(first, second), ...lacking(second, first)].map((mark) => mark.charCodeAt(0));
}

/** Whether a corpus's diacritics tell morphs apart, as tones do, or come and go, as stress does. */
export class Diacritics {
  private readonly counts: CountTable;
  /** By two spellings with a tab between. */
  private readonly marks = cached((pair) =>
    marksBetween(...(pair.split('\t') as [string, string])),
  );

  constructor(store: Store) {
    this.counts = store.counts('diacritics');
  }

  addMorph(key: string, amount: number): void {
    const letters = hashText(fold(key));
    const others = this.counts.get(letters) + Math.min(0, amount);
    if (others > 0) this.counts.add(CONTRASTS, amount);
    this.counts.add(letters, amount);
  }

  addSpelling(key: string, piece: string, amount: number): void {
    if (piece === key || fold(piece) !== fold(key)) return;
    for (const mark of marksBetween(key, piece)) this.counts.add(mix(ALTERNATIONS, mark), amount);
  }

  /** From 0 to 1: how freely one morph may be spelt in both ways, which differ only in their marks. */
  freedom(a: string, b: string): number {
    const needed = ALTERNATIONS_PER_CONTRAST * this.counts.get(CONTRASTS);
    if (needed === 0) return 1;
    let fewest = needed;
    for (const mark of this.marks(`${a}\t${b}`))
      fewest = Math.min(fewest, this.counts.get(mix(ALTERNATIONS, mark)));
    return fewest / needed;
  }
}
