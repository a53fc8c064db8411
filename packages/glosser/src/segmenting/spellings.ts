import type { Diacritics } from '../corpus/diacritics.js';
import { fold } from '../corpus/spelling.js';
import { hashText, mix } from '../engine/hash.js';
import { isTurn } from '../storage/count-table.js';
import type { Row } from '../storage/row.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';
import {
  learnAlternations,
  predictPieces,
  recombinations,
  type Alternation,
} from './allomorphs.js';
import type { Reading } from './readings.js';

/** A way in which a morph is, or may be, spelt. */
export interface Spelling {
  morph: string;
  morphId: number;
  piece: string;
  folded: string;
  /** The probability that alternations give it. */
  prior: number;
  countKey: number;
}

/** The spellings that are one span of a folded word, but for diacritics or by a hash's chance. */
export interface Homographs {
  spellings: Spelling[];
  /** What they were last read as, by whom, and in which piece. */
  readings: Reading[];
  reader: unknown;
  piece: string;
}

/** The alternations in force, as JSON, so that a lesson can put back those that it replaced. */
export type SavedRules = string;

interface Rules {
  /** How many morphs they were learnt from. */
  morphs: number;
  alternations: Alternation[];
}

const ALLOMORPH = 0.7;
const RECOMBINED = 0.2;
const NO_RULES: SavedRules = JSON.stringify({ morphs: 0, alternations: [] } satisfies Rules);

export const pieceKey = (morphId: number, piece: string): number => mix(morphId, hashText(piece));

const readRules = ({ values }: Row): Rules => JSON.parse(values[0]) as Rules;

function readSpellings({ values }: Row): Homographs {
  const spellings: Spelling[] = [];
  for (const value of values.toSorted()) {
    const [morph, piece, prior] = value.split('\t');
    const last = spellings.at(-1);
    if (last?.morph === morph && last.piece === piece) {
      last.prior = Math.max(last.prior, Number(prior));
      continue;
    }
    const morphId = hashText(morph);
    const countKey = pieceKey(morphId, piece);
    spellings.push({ morph, morphId, piece, folded: fold(piece), prior: Number(prior), countKey });
  }
  return { spellings, readings: [], reader: undefined, piece: '' };
}

/** Finds the morphs that a piece of a word may spell: as it was seen, or as alternations predict. */
export class Spellings {
  private readonly piecesByMorph: TallyTable<string>;
  /** By the hash of a piece without its diacritics. */
  private readonly byPiece: TallyTable<number>;
  private readonly rules: TallyTable<0>;

  constructor(
    store: Store,
    private readonly diacritics: Diacritics,
  ) {
    this.piecesByMorph = store.tally('piecesByMorph');
    this.byPiece = store.tally('morphsByPiece');
    this.rules = store.tally('alternations');
  }

  homographs(folded: string, start: number, end: number): Homographs | undefined {
    return this.byPiece.read(hashText(folded, start, end), readSpellings);
  }

  /** Counts a word type in which the morph is spelt so. */
  add(morph: string, piece: string, amount: number): void {
    const wasKnown = this.piecesByMorph.row(morph) !== undefined;
    if (!isTurn(this.piecesByMorph.add(morph, piece, amount), amount)) return;
    if (piece !== morph) this.list(morph, piece, 0, amount);
    this.recombine(morph, piece, amount);
    this.diacritics.addSpelling(morph, piece, amount);
    if (wasKnown && this.piecesByMorph.row(morph)) return;
    this.diacritics.addMorph(morph, amount);
    this.addPredicted(morph, amount);
  }

  /** Lists a dictionary's allomorph under its headword. */
  addAllomorph(morph: string, piece: string): void {
    this.list(morph, piece, ALLOMORPH, 1);
  }

  /** Lists a morph under its own spelling, and those that the alternations in force predict. */
  addPredicted(morph: string, amount: number, alternations = this.alternations): void {
    for (const [piece, prior] of predictPieces(morph, alternations))
      this.list(morph, piece, prior, amount);
  }

  get savedRules(): SavedRules {
    return this.rules.commonest(0) ?? NO_RULES;
  }

  get morphCount(): number {
    return this.piecesByMorph.size;
  }

  /** How many morphs the rules in force were learnt from. */
  get learntFrom(): number {
    return this.rules.read(0, readRules)?.morphs ?? 0;
  }

  /** The alternations that the counts show now. */
  learnRules(): SavedRules {
    const morphs = this.morphCount;
    return JSON.stringify({ morphs, alternations: learnAlternations(this.piecesByMorph) });
  }

  useRules(rules: SavedRules): void {
    const morphs = this.piecesByMorph.keys();
    const [old, oldAlternations] = [this.rules.commonest(0), this.alternations];
    this.rules.add(0, rules);
    if (old !== undefined) this.rules.add(0, old, -1);
    for (const morph of morphs) {
      this.addPredicted(morph, 1);
      this.addPredicted(morph, -1, oldAlternations);
    }
  }

  private get alternations(): Alternation[] {
    return this.rules.read(0, readRules)?.alternations ?? [];
  }

  /** Lists what the morph's pieces predict with this one, in place of what they did without it. */
  private recombine(morph: string, piece: string, amount: number): void {
    if (piece.length !== morph.length) return;
    const others = (this.piecesByMorph.row(morph)?.values ?? []).filter((other) => other !== piece);
    const [without, having] = [others, [...others, piece]].map((all) => recombinations(morph, all));
    for (const one of having) if (!without.includes(one)) this.list(morph, one, RECOMBINED, amount);
    for (const one of without)
      if (!having.includes(one)) this.list(morph, one, RECOMBINED, -amount);
  }

  private list(morph: string, piece: string, prior: number, amount: number): void {
    const value = `${morph}\t${piece}\t${Math.round(prior * 1e4) / 1e4}`;
    if (!(morph + piece).includes('\t')) this.byPiece.add(hashText(fold(piece)), value, amount);
  }
}
