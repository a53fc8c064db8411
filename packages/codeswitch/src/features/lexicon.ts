import { Counter, WordCounters } from '../counter.js';
import { binOf, sum } from './feature.js';
import {
  EMPTY,
  flag,
  keyOf,
  pattern,
  piece,
  upTo,
  type KeyList,
  type Pattern,
  type Piece,
} from './keys.js';
import { mixtureFeatures } from './mixture.js';
import { SortedWords } from './sorted-words.js';
import { fold, type Spelled } from './spelling.js';
import { Spellings } from './spellings.js';

/** How often a standardised word had a language and, if it was in one, an entity class. */
export type LexiconEntry = [word: string, language: string, entityClass: string, count: number];

/** What one source knows of a word, apart from its context. */
export interface Evidence<List = KeyList> {
  features: List;
  /** A few more, which also describe the word to its neighbours. */
  summary: List;
  /** Yet more, which also bear on its class, if it is in a named entity. */
  classFeatures: List;
}

export interface LabelledEvidence extends Evidence {
  /** Its usual label, or failing that `?` and the language that it looks like. */
  guess: Piece;
  isName: boolean;
  /** From -1 for the corpus's second language to 1 for its first. */
  leaning: number;
}

/** The corpus's two main languages: those with the most tokens that do not start with a capital. */
export function mainLanguages(entries: readonly LexiconEntry[]): string[] {
  const counts = new Counter<string>();
  for (const [word, language, , count] of entries) {
    if (/^[\p{Ll}\p{Lo}]/u.test(word)) counts.add(language, count);
  }
  return counts.ranked().slice(0, 2);
}

const NONE = piece('none');
const EXACT = pattern('exact=*');
const KNOWN = pattern('known=*');
const USUAL = pattern('usual=*,*');
const LEANING = keyOf('leaning');
const STEM = pattern('stem=*');
const STEM_AND_SUFFIX = pattern('stem=*+*');
const KIN = pattern('kin=*,*,*');
const KIN_AND_AFFIX = pattern('kin=*+*');

function addTo(sets: Map<string, Set<string>>, label: string, word: string): void {
  sets.set(label, (sets.get(label) ?? new Set<string>()).add(word));
}

/** What the labelled words say about any word: its own labels, its stem's, and how it is spelt. */
export class Lexicon {
  private readonly byFolded = new WordCounters();
  private readonly byForm = new WordCounters();
  private readonly sorted: SortedWords;
  private readonly labelPieces = new Map<string, Piece>();
  private readonly nameLabels = new Set<string>();
  private readonly languageSpellings: Spellings;
  private readonly classSpellings: Spellings;

  constructor(
    entries: readonly LexiconEntry[],
    private readonly pair: readonly string[],
  ) {
    const byLanguage = new Map<string, Set<string>>();
    const byClass = new Map<string, Set<string>>();
    for (const [word, language, entityClass, count] of entries) {
      const label = entityClass ? `${language}:${entityClass}` : language;
      if (!this.labelPieces.has(label)) this.labelPieces.set(label, piece(label));
      this.byForm.add(word, label, count);
      this.byFolded.add(fold(word), label, count);
      addTo(byLanguage, language, word.toLowerCase());
      if (!entityClass) continue;
      addTo(byClass, label, word.toLowerCase());
      this.nameLabels.add(label);
    }
    this.languageSpellings = new Spellings(byLanguage);
    this.classSpellings = new Spellings(byClass);
    this.sorted = new SortedWords([...this.byFolded.keys()].sort());
  }

  usualLabel(folded: string): string | undefined {
    return this.byFolded.get(folded)?.commonest();
  }

  describe({ form, folded, case: wordCase }: Spelled): LabelledEvidence {
    const lower = form.toLowerCase();
    const known = this.byFolded.get(folded);
    const usual = known?.commonest();

    const summary: number[] = [];
    const looks = this.languageSpellings.addLikenesses(summary, lower);
    const gaps = wordCase === 'none' ? undefined : this.languageSpellings.gaps(this.pair);
    const leaning = gaps ? Math.tanh(sum(gaps) / 4) : 0;
    summary.push(LEANING, leaning);
    this.addShares(summary, KNOWN, known);

    const classFeatures: number[] = [];
    this.addShares(classFeatures, EXACT, known && this.byForm.get(form));
    if (known) classFeatures.push(USUAL(this.pieceOf(usual), binOf(known.total())), 1);
    else this.addKin(classFeatures, folded);
    this.addStem(classFeatures, folded);
    if (form !== lower) this.classSpellings.addLikenesses(classFeatures, lower);
    return {
      features: gaps ? mixtureFeatures(lower, folded, gaps) : [],
      summary,
      classFeatures,
      guess: known ? this.pieceOf(usual) : (looks ?? EMPTY),
      isName: usual !== undefined && this.nameLabels.has(usual),
      leaning,
    };
  }

  private pieceOf(label = ''): Piece {
    return this.labelPieces.get(label) ?? EMPTY;
  }

  /** Each label's share, which is lower where there are few observations. */
  private addShares(list: number[], name: Pattern, counter: Counter<string> | undefined): void {
    if (!counter) return void list.push(name(NONE), 1);
    const total = counter.total() + 0.5;
    counter.forEach((count, label) => list.push(name(this.pieceOf(label)), count / total));
  }

  private addStem(list: number[], folded: string): void {
    const index = this.sorted.findStem(folded);
    if (index === undefined) return;
    const stem = this.sorted.words[index];
    const labels = this.byFolded.get(stem);
    this.addShares(list, STEM, labels);
    list.push(
      STEM_AND_SUFFIX(this.pieceOf(labels?.commonest()), piece(folded.slice(stem.length))),
      1,
    );
  }

  private addKin(list: number[], folded: string): void {
    const kin = this.sorted.findKin(folded);
    if (!kin) return;
    const label = this.pieceOf(this.usualLabel(this.sorted.words[kin.index]));
    list.push(KIN(label, upTo(8, kin.length), flag(kin.prefix === '')), 1);
    list.push(KIN_AND_AFFIX(piece(kin.prefix), label), 1);
    list.push(KIN_AND_AFFIX(label, piece(kin.suffix.slice(-2))), 1);
  }
}
