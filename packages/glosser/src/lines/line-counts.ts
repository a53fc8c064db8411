import type { Morph, Word } from '@glosskit/igt-format';
import type { Dictionary } from '../corpus/dictionary.js';
import type { Passage } from '../corpus/passage.js';
import { hashText, mix, mix3 } from '../engine/hash.js';
import { isTurn, type CountTable } from '../storage/count-table.js';
import type { Row } from '../storage/row.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';
import { cellsOf, isWordLine, MEANING, type Owner } from './cells.js';
import { isKnown, isMorphByMorph, morphSubject, wordSubject } from './clues.js';
import type { Clue, Subject } from './clues.js';

/** Counted where a sentence has the line but this morph or word has nothing on it. */
export const BLANK = '';
/** With a number: the value repeats that one of its subject's `copies`. */
const COPY = '\0';
const LINES = 'lines';
const MOST_VALUES = 6;
/** How many occurrences' worth of trust a sense's own counts leave to vaguer clues. */
const OWN_SMOOTHING = 0.5;
/** How often two senses with the same clue are expected to agree, before a line shows it. */
const AGREEMENT: Partial<Record<string, number>> = { gloss: 0.8, glosses: 0.8, listed: 0.8 };
const USUAL_AGREEMENT = 0.2;
const STATISTIC = { types: 1, pairs: 2, clues: 3, cells: 4, blanks: 5, sentences: 6, links: 7 };

interface Values {
  total: number;
  commonest: Row['ranked'];
}

const valuesOf = ({ counts, ranked }: Row): Values => ({
  total: counts.reduce((sum, count) => sum + count, 0),
  commonest: ranked.slice(0, MOST_VALUES),
});

const isAnalysed = ({ morphs }: Word): boolean => morphs.length > 0 && morphs.every(isKnown);

/** What a corpus writes on its other lines: parts of speech, links, further glosses and the like. */
export class LineCounts {
  private readonly values: TallyTable;
  private readonly counts: CountTable;

  constructor(
    store: Store,
    private readonly dictionary: Dictionary,
  ) {
    this.values = store.tally('line-values');
    this.counts = store.counts('line-statistics');
  }

  /** The lines that the corpus has. */
  get lines(): string[] {
    return this.values.ranked(LINES).map(([line]) => line);
  }

  get sentences(): number {
    return this.counts.get(STATISTIC.sentences);
  }

  /** Whether the corpus names the lexicon's headwords beside its morphs. */
  get isLinked(): boolean {
    return this.counts.get(STATISTIC.links) > 0;
  }

  /** The share of glossed sentences that have the line. */
  use(line: string): number {
    return this.values.count(LINES, line) / Math.max(1, this.sentences);
  }

  /** In those sentences, the share of the line that is left blank. */
  blankShare(line: string): number {
    const id = hashText(line);
    const cells = this.counts.get(mix(STATISTIC.cells, id));
    return this.counts.get(mix(STATISTIC.blanks, id)) / Math.max(1, cells);
  }

  subjectOf(morphs: readonly Morph[], index: number): Subject {
    return morphSubject(morphs, index, this.dictionary.senseOf(morphs[index])?.sense.category);
  }

  add({ source }: Passage, amount: 1 | -1): void {
    const words = source.words.filter(isAnalysed);
    if (words.length === 0) return;
    this.counts.add(STATISTIC.sentences, amount);
    const lines = new Set<string>();
    for (const word of words) {
      for (const { line } of cellsOf(word)) lines.add(line);
      for (const morph of word.morphs) for (const { line } of cellsOf(morph)) lines.add(line);
    }
    if (lines.size === 0) return;
    for (const line of lines) this.values.add(LINES, line, amount);
    const wordLines = [...lines].filter(isWordLine);
    const morphLines = [...lines].filter((line) => !isWordLine(line));
    for (const word of words) {
      if (wordLines.length > 0) this.addOwner(word, wordSubject(word), wordLines, amount);
      if (morphLines.length === 0) continue;
      word.morphs.forEach((morph, i) => {
        if (morph.lexeme?.citationForm !== undefined) this.counts.add(STATISTIC.links, amount);
        this.addOwner(morph, this.subjectOf(word.morphs, i), morphLines, amount);
      });
    }
  }

  /** The probabilities of the likeliest values. Each clue in turn refines those before it. */
  predict(line: string, { shared, own, copies }: Subject): Map<string, number> {
    const id = hashText(line);
    const probabilities = new Map<string, number>();
    for (const clue of [...shared, ...own]) {
      const values = this.values.read(mix(id, clue.key), valuesOf);
      if (!values) continue;
      const smoothing = own.includes(clue) ? OWN_SMOOTHING : this.smoothingOf(id, clue);
      const total = values.total + smoothing;
      probabilities.forEach((known, value) =>
        probabilities.set(value, (known * smoothing) / total),
      );
      for (const [stored, count] of values.commonest) {
        const value = stored.startsWith(COPY) ? copies[Number(stored.slice(1))] : stored;
        probabilities.set(value, (probabilities.get(value) ?? 0) + count / total);
      }
    }
    return probabilities;
  }

  /** How often the clue went with the value, and with any value. */
  timesWith(
    line: string,
    { key }: Clue,
    value: string,
    gloss?: string,
  ): [count: number, total: number] {
    const row = mix(hashText(line), key);
    const copies = value === gloss ? this.values.count(row, `${COPY}0`) : 0;
    return [this.values.count(row, value) + copies, this.values.read(row, valuesOf)?.total ?? 0];
  }

  /** The glosses that went with a value, commonest first. */
  glossesWith(line: string, value: string): string[] {
    const glosses = this.values.read(mix3(0, hashText(line), hashText(value)), valuesOf);
    return glosses?.commonest.map(([gloss]) => gloss) ?? [];
  }

  /** The less often senses with the same clue agree, the less one of them says about another. */
  private smoothingOf(line: number, { kind }: Clue): number {
    const [types, pairs, clues] = [STATISTIC.types, STATISTIC.pairs, STATISTIC.clues].map((which) =>
      this.counts.get(mix3(which, line, hashText(kind))),
    );
    const agreement = (types - pairs + (AGREEMENT[kind] ?? USUAL_AGREEMENT)) / (types - clues + 1);
    return (1 - agreement) / agreement;
  }

  private addOwner(owner: Owner, subject: Subject, lines: string[], amount: 1 | -1): void {
    const cells = cellsOf(owner);
    for (const line of lines) {
      let value = cells.find((cell) => cell.line === line)?.value ?? BLANK;
      const copy = value === BLANK ? -1 : subject.copies.indexOf(value);
      if (line === MEANING && copy < 0 && isMorphByMorph(value, (owner as Word).morphs))
        value = BLANK;
      const id = hashText(line);
      this.counts.add(mix(STATISTIC.cells, id), amount);
      if (value === BLANK) this.counts.add(mix(STATISTIC.blanks, id), amount);
      for (const { key } of subject.own) this.values.add(mix(id, key), value, amount);
      const type = mix3(id, subject.sense, hashText(value));
      for (const clue of subject.shared) {
        if (this.counts.turns(mix(type, clue.key), amount))
          this.addType(id, clue, copy < 0 ? value : `${COPY}${copy}`, amount);
      }
      if (line.startsWith('m.') && value !== BLANK)
        this.values.add(mix3(0, id, hashText(value)), owner.gloss ?? '', amount);
    }
  }

  private addType(line: number, { kind, key }: Clue, value: string, amount: 1 | -1): void {
    const row = mix(line, key);
    const count = (which: number): void =>
      this.counts.add(mix3(which, line, hashText(kind)), amount);
    count(STATISTIC.types);
    if (isTurn(this.values.add(row, value, amount), amount)) count(STATISTIC.pairs);
    if (this.counts.turns(row, amount)) count(STATISTIC.clues);
  }
}
