import { Counter, WordCounters } from '../counter.js';
import { bin, shares, sum, type Feature } from './feature.js';
import { LetterModel } from './letter-model.js';
import { mixtureFeatures } from './mixture.js';
import { findKin, findStem } from './sorted-words.js';
import { fold } from './spelling.js';

/** How often a standardised word had a language and, if it was in one, an entity class. */
export type LexiconEntry = [word: string, language: string, entityClass: string, count: number];

/** What one source knows of a word, apart from its context. */
export interface Evidence {
  features: Feature[];
  /** A few more, which also describe the word to its neighbours. */
  summary: Feature[];
  /** Those that bear on its class, if it is in a named entity. */
  classFeatures: Feature[];
}

export interface LabelledEvidence extends Evidence {
  /** Its usual label, or failing that `?` and the language that it looks like. */
  guess: string;
  isName: boolean;
  /** From -1 for the corpus's second language to 1 for its first. */
  leaning: number;
}

const NEGLIGIBLE_SHARE = 0.02;

/** The corpus's two main languages: those with the most tokens that do not start with a capital. */
export function mainLanguages(entries: readonly LexiconEntry[]): string[] {
  const counts = new Counter<string>();
  for (const [word, language, , count] of entries) {
    if (/^[\p{Ll}\p{Lo}]/u.test(word)) counts.add(language, count);
  }
  return counts.ranked().slice(0, 2);
}

/** A letter model for each label, which counts each word once. */
class Spellings {
  private readonly models = new Map<string, LetterModel>();
  private readonly seen = new Set<string>();

  add(label: string, word: string): void {
    const key = `${label}\t${word}`;
    if (this.seen.has(key)) return;
    this.seen.add(key);
    const model = this.models.get(label) ?? new LetterModel();
    this.models.set(label, model);
    model.add(word);
  }

  score(word: string): Map<string, number[]> {
    return new Map(
      Array.from(this.models, ([label, model]) => [label, model.logProbabilities(word)]),
    );
  }
}

/** Tempered by length, since a letter model is too sure of long words. Likeliest first. */
function likenesses(scores: Map<string, number[]>): [label: string, share: number][] {
  const totals = Array.from(scores, ([label, each]) => ({
    label,
    score: sum(each) / Math.sqrt(each.length),
  }));
  totals.sort((a, b) => b.score - a.score);
  const weights = totals.map(({ score }) => Math.exp(score - totals[0].score));
  const total = sum(weights);
  return totals.map(({ label }, index) => [label, weights[index] / total]);
}

function likenessFeatures(likely: [label: string, share: number][]): Feature[] {
  return likely
    .filter(([, share]) => share > NEGLIGIBLE_SHARE)
    .map(([label, share]) => [`looks=${label}`, share]);
}

/** What the labelled words say about any word: its own labels, its stem's, and how it is spelt. */
export class Lexicon {
  private readonly byFolded = new WordCounters();
  private readonly byForm = new WordCounters();
  private readonly sorted: string[];
  private readonly nameLabels = new Set<string>();
  private readonly languageSpellings = new Spellings();
  private readonly classSpellings = new Spellings();

  constructor(
    entries: readonly LexiconEntry[],
    private readonly pair: readonly string[],
  ) {
    for (const [word, language, entityClass, count] of entries) {
      const label = entityClass ? `${language}:${entityClass}` : language;
      this.byForm.add(word, label, count);
      this.byFolded.add(fold(word), label, count);
      this.languageSpellings.add(language, word.toLowerCase());
      if (!entityClass) continue;
      this.classSpellings.add(label, word.toLowerCase());
      this.nameLabels.add(label);
    }
    this.sorted = [...this.byFolded.keys()].sort();
  }

  usualLabel(folded: string): string | undefined {
    return this.byFolded.get(folded)?.ranked()[0];
  }

  describe(word: string): LabelledEvidence {
    const folded = fold(word);
    const lower = word.toLowerCase();
    const known = this.byFolded.get(folded);
    const usual = this.usualLabel(folded);

    const scores = this.languageSpellings.score(lower);
    const likely = likenesses(scores);
    const [first, second] = this.pair.map((language) => scores.get(language));
    const gaps =
      first && second && /\p{L}/u.test(word) && first.map((score, at) => score - second[at]);
    const leaning = gaps ? Math.tanh(sum(gaps) / 4) : 0;

    const classFeatures = [
      ...shares('exact', this.byForm.get(word)),
      ...(known ? [`usual=${usual},${bin(known.total())}`] : this.kinFeatures(folded)),
      ...this.stemFeatures(folded),
      ...(word === lower ? [] : likenessFeatures(likenesses(this.classSpellings.score(lower)))),
    ];
    return {
      features: [...classFeatures, ...(gaps ? mixtureFeatures(lower, gaps) : [])],
      summary: [...likenessFeatures(likely), ['leaning', leaning], ...shares('known', known)],
      classFeatures,
      guess: usual ?? `?${likely.at(0)?.[0]}`,
      isName: usual !== undefined && this.nameLabels.has(usual),
      leaning,
    };
  }

  private stemFeatures(folded: string): Feature[] {
    const index = findStem(this.sorted, folded);
    if (index === undefined) return [];
    const stem = this.sorted[index];
    const suffix = folded.slice(stem.length);
    return [...shares('stem', this.byFolded.get(stem)), `stem=${this.usualLabel(stem)}+${suffix}`];
  }

  private kinFeatures(folded: string): Feature[] {
    const kin = findKin(this.sorted, folded);
    if (!kin) return [];
    const label = this.usualLabel(this.sorted[kin.index]);
    return [
      `kin=${label},${Math.min(8, kin.length)},${kin.prefix === ''}`,
      `kin=${kin.prefix}+${label}`,
      `kin=${label}+${kin.suffix.slice(-2)}`,
    ];
  }
}
