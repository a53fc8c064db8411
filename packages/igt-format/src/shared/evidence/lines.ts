// The sampled lines of a file, and how any two of them relate.
import { hintOf, USUAL, type Hint, type Role } from './names.js';
import { isValue, piecesOf, profileOf, type Cells, type Profile } from './profile.js';
import { lettersIn, meanSimilarity, SAME_WORDS } from './spelling.js';

/** A marker, tier or column. */
export interface TierSample {
  name: string;
  /** Other names that may tell its role, such as an ELAN tier's type. */
  aliases?: readonly string[];
  language?: string;
  /** The same sentences in every tier, with no cells where a sentence lacks the tier. */
  cells: Cells;
}

/** Whether the format's structure shows one `lower` for each `upper`, or `undefined` to count them. */
export type LinesUp = (upper: TierSample, lower: TierSample) => boolean | undefined;

export interface Fit {
  /** The share of sentences in which both lines have as many cells. */
  cells: number;
  /** The same for morphs, among the cells of the upper line that hold several. */
  pieces?: number;
  /** How many sentences could have shown otherwise. A long one counts twice. */
  trials: number;
  /** The share of the upper line's sentences that have the lower one. */
  coverage: number;
  isStructural: boolean;
}

const SAMPLED = 100;
const ALIGNED = 0.5;
/** Fewer sentences than this can agree by chance, and so do not overrule a name. */
export const FEW = 5;

/** Enough of `items` to show every tier, however late it first appears. */
export function sampleOf<Item>(
  items: Iterable<Item>,
  tiersIn: (item: Item) => readonly (string | number)[],
): Item[] {
  const counts = new Map<string | number, number>();
  const sample: Item[] = [];
  for (const item of items) {
    const tiers = tiersIn(item);
    if (tiers.every((tier) => (counts.get(tier) ?? 0) >= SAMPLED)) continue;
    for (const tier of tiers) counts.set(tier, (counts.get(tier) ?? 0) + 1);
    if (sample.push(item) === 10 * SAMPLED) break;
  }
  return sample;
}

export class Line {
  readonly name: string;
  readonly hint: Hint;
  readonly profile: Profile;
  private readonly values: number[];
  private readonly pieces: number[];
  private readonly piecesByCell: number[][];
  private letters?: string[];
  private readonly fits = new Map<Line, Fit>();
  private readonly spellings = new Map<Line, number>();

  constructor(
    readonly sample: TierSample,
    readonly index: number,
    private readonly linesUp?: LinesUp,
  ) {
    const { name, aliases = [], language = '', cells } = sample;
    const hints = [name, ...aliases].map(hintOf);
    const hint = hints.find(({ role }) => role) ?? hints[0];
    this.name = name;
    this.hint = {
      role: hint.role,
      strength: hint === hints[0] ? hint.strength : hint.strength / 2,
      isEnglish: hint.isEnglish || /^eng?\b/.test(language),
    };
    this.profile = profileOf(cells);
    this.values = cells.map((own) => own.filter(isValue).length);
    this.piecesByCell = cells.map((own) => own.map((cell) => piecesOf(cell).length));
    this.pieces = this.piecesByCell.map((counts) => counts.reduce((sum, count) => sum + count, 0));
  }

  /** How strongly the name suggests one of these roles. */
  named(...roles: Role[]): number {
    return this.hint.role && roles.includes(this.hint.role) ? this.hint.strength : 0;
  }

  spelling(other: Line): number {
    const lettersOf = (line: Line): string[] => (line.letters ??= line.sample.cells.map(lettersIn));
    const known = this.spellings.get(other) ?? meanSimilarity(lettersOf(this), lettersOf(other));
    this.spellings.set(other, known);
    other.spellings.set(this, known);
    return known;
  }

  spells(other: Line): boolean {
    return other !== this && this.spelling(other) >= SAME_WORDS;
  }

  /** How many morphs this line has for each of the other's, in the sentences that have both. */
  finerBy(other: Line): number {
    const total = (a: Line, b: Line): number =>
      a.pieces.reduce((sum, count, i) => sum + (b.pieces[i] > 0 ? count : 0), 0);
    return total(this, other) / (total(other, this) || 1);
  }

  /** How well `lower` stands under this line. */
  fit(lower: Line): Fit {
    const known = this.fits.get(lower) ?? this.measure(lower);
    this.fits.set(lower, known);
    return known;
  }

  private measure(lower: Line): Fit {
    const count = { both: 0, even: 0, long: 0, veryLong: 0, longEven: 0, cut: 0, cutEven: 0 };
    this.values.forEach((values, i) => {
      const cells = lower.sample.cells[i];
      if (values === 0 || !cells?.length) return;
      const isEven = values === lower.values[i] || cells.length === this.sample.cells[i].length;
      count.both++;
      if (isEven) count.even++;
      if (values > 1) count.long++;
      if (values > 5) count.veryLong++;
      if (values > 1 && isEven) count.longEven++;
      if (this.pieces[i] === values) return;
      const isPaired = cells.length === this.piecesByCell[i].length;
      const [own, others] = [this, lower].map((line) =>
        isPaired ? line.piecesByCell[i] : [line.pieces[i]],
      );
      own.forEach((pieces, j) => {
        if (pieces < 2 || (isPaired && !/[^*…]/.test(cells[j]))) return;
        count.cut++;
        if (pieces === others[j]) count.cutEven++;
      });
    });
    const structure = this.linesUp?.(this.sample, lower.sample);
    // A sentence of one word lines up with anything that is one word long.
    const share = count.long > 0 ? count.longEven / count.long : count.even / (count.both || 1);
    return {
      cells: structure === undefined ? share : structure ? Math.max(share, ALIGNED) : 0,
      pieces: count.cut > 0 && structure !== false ? count.cutEven / count.cut : undefined,
      trials: count.long + count.veryLong,
      coverage: count.both / (this.profile.filled || 1),
      isStructural: structure === true,
    };
  }

  /** Whether `lower` has a value for each word or morph of this line, and not by chance. */
  carries(lower: Line): boolean {
    if (lower === this) return false;
    const { cells, pieces = 0, trials, coverage, isStructural } = this.fit(lower);
    const { labels, affixes, numbers, categories, hasGaps, sentences, english, length, marks } =
      lower.profile;
    const isNamed = lower.named('gloss', 'partOfSpeech', 'meaning', 'wordPartOfSpeech') > 0;
    const isLabelled = (labels > 0.1 && numbers < 0.5) || categories > 0.5 || hasGaps;
    const isProse = !isLabelled && (sentences > 0.5 || english > 0.15);
    // A gloss line that is named as one and mostly misaligned is faulty, not something else.
    const isFaulty = lower.named('gloss') > 0 && coverage > 0 && !isProse;
    if (Math.max(cells, pieces) < ALIGNED) {
      // Labels that touch or have spaces miscount in most sentences, but not by much.
      const isNear = cells > 0.1 && trials >= FEW && Math.abs(lower.finerBy(this) - 1) < 0.2;
      return (
        (isFaulty && this.linesUp === undefined) || (isNear && (labels > 0.15 || categories > 0.3))
      );
    }
    if (isNamed || hasGaps || (trials >= FEW && cells >= 0.8)) return true;
    if (trials === 0 && numbers === 1) return false;
    if (isProse || (length <= 1 && pieces < ALIGNED && this.profile.length > 1.5)) return false;
    if (lower.named('id', 'note', 'other', 'translation') > 0 && !isStructural)
      return labels > 0.1 && marks > 0.1 && trials > 0;
    if (isStructural || (cells === 1 && Math.min(affixes, this.profile.affixes) > 0.1)) return true;
    if (trials < FEW && Math.max(cells, pieces) < 0.7) return false;
    return isLabelled || (pieces >= ALIGNED && marks > 0.1) || this.spells(lower);
  }

  /** Whether the values could be words of the language. */
  get isWording(): boolean {
    const { filled, numbers, categories } = this.profile;
    if (filled < FEW && this.named('text', 'words', 'morph') > USUAL && numbers < 1)
      return filled > 0;
    return filled > 0 && numbers < 0.5 && categories < 0.6 && !this.isReference;
  }

  /** Whether each sentence has one value, its own, with a number in it. */
  get isReference(): boolean {
    const texts = this.sample.cells.map((own) => own.join(' ')).filter(Boolean);
    const numbered = new Set(texts.filter((text) => /\d\p{Ll}?\W*$/u.test(text)));
    return (
      this.profile.length < 2.5 && this.profile.filled > 0 && numbered.size > 0.8 * texts.length
    );
  }
}

/** The item with the highest score; the first of equals. */
export function best<Item>(
  items: readonly Item[],
  score: (item: Item) => number,
): Item | undefined {
  let [found, most]: [Item | undefined, number] = [undefined, -Infinity];
  for (const item of items) {
    const own = score(item);
    if (own > most) [found, most] = [item, own];
  }
  return found;
}
