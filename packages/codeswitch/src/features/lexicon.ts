import { Counter, WordCounters } from '../counter.js';
import { bin, shares, sum, type Feature } from './feature.js';
import { mixtureFeatures } from './mixture.js';
import { SortedWords } from './sorted-words.js';
import { fold, type Spelled } from './spelling.js';
import { Spellings, type Likeness } from './spellings.js';

/** How often a standardised word had a language and, if it was in one, an entity class. */
export type LexiconEntry = [word: string, language: string, entityClass: string, count: number];

/** What one source knows of a word, apart from its context. */
export interface Evidence {
  features: Feature[];
  /** A few more, which also describe the word to its neighbours. */
  summary: Feature[];
  /** Yet more, which also bear on its class, if it is in a named entity. */
  classFeatures: Feature[];
}

export interface LabelledEvidence extends Evidence {
  /** Its usual label, or failing that `?` and the language that it looks like. */
  guess: string;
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

const likenessFeatures = (likely: readonly Likeness[]): Feature[] =>
  likely.map(([label, share]) => [`looks=${label}`, share]);

function addTo(sets: Map<string, Set<string>>, label: string, word: string): void {
  sets.set(label, (sets.get(label) ?? new Set<string>()).add(word));
}

/** What the labelled words say about any word: its own labels, its stem's, and how it is spelt. */
export class Lexicon {
  private readonly byFolded = new WordCounters();
  private readonly byForm = new WordCounters();
  private readonly sorted: SortedWords;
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

  describe({ form: word, folded, case: wordCase }: Spelled): LabelledEvidence {
    const lower = word.toLowerCase();
    const known = this.byFolded.get(folded);
    const usual = this.usualLabel(folded);

    const likely = this.languageSpellings.likenesses(lower);
    const gaps = wordCase === 'none' ? undefined : this.languageSpellings.gaps(this.pair);
    const leaning = gaps ? Math.tanh(sum(gaps) / 4) : 0;

    const classFeatures = [
      ...shares('exact', this.byForm.get(word)),
      ...(known ? [`usual=${usual},${bin(known.total())}`] : this.kinFeatures(folded)),
      ...this.stemFeatures(folded),
      ...(word === lower ? [] : likenessFeatures(this.classSpellings.likenesses(lower))),
    ];
    return {
      features: gaps ? mixtureFeatures(lower, folded, gaps) : [],
      summary: [...likenessFeatures(likely), ['leaning', leaning], ...shares('known', known)],
      classFeatures,
      guess: usual ?? `?${likely.at(0)?.[0]}`,
      isName: usual !== undefined && this.nameLabels.has(usual),
      leaning,
    };
  }

  private stemFeatures(folded: string): Feature[] {
    const index = this.sorted.findStem(folded);
    if (index === undefined) return [];
    const stem = this.sorted.words[index];
    const suffix = folded.slice(stem.length);
    return [...shares('stem', this.byFolded.get(stem)), `stem=${this.usualLabel(stem)}+${suffix}`];
  }

  private kinFeatures(folded: string): Feature[] {
    const kin = this.sorted.findKin(folded);
    if (!kin) return [];
    const label = this.usualLabel(this.sorted.words[kin.index]);
    return [
      `kin=${label},${Math.min(8, kin.length)},${kin.prefix === ''}`,
      `kin=${kin.prefix}+${label}`,
      `kin=${label}+${kin.suffix.slice(-2)}`,
    ];
  }
}
