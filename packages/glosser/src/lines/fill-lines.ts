import type { Lexeme, Morph, Word } from '@glosskit/igt-format';
import type { Dictionary, ListedSense } from '../corpus/dictionary.js';
import { CATEGORY, cellsOf, ENTRY, isCategoryLine, isWordLine } from './cells.js';
import { linkText, withGuess, type Owner } from './cells.js';
import { isKnown, listedClue, wordSubject, type Subject } from './clues.js';
import { BLANK, type LineCounts } from './line-counts.js';

/** A part of speech is always guessed. Any other value needs this probability. */
const LEAST_PROBABILITY = 0.45;
/** A line that fewer sentences have is one that the project leaves empty by habit. */
const USUAL_LINE = 0.5;

const isGuess = ({ origin }: Morph): boolean => origin === 'model';

/**
 * Fills the lines beside the glosses. It reads only a word's morphs and glosses and its stem's part
 * of speech, so a second run finds nothing to add.
 */
export class LineFiller {
  private readonly morphLines: string[];
  private readonly wordLines: string[];

  constructor(
    private readonly counts: LineCounts,
    private readonly dictionary: Dictionary,
  ) {
    const lines = new Set(counts.lines);
    if (!dictionary.isEmpty) lines.add(ENTRY);
    if (counts.sentences === 0) lines.add(CATEGORY);
    this.morphLines = [...lines].filter((line) => !isWordLine(line));
    this.wordLines = [...lines].filter(isWordLine);
  }

  fill(word: Word): Word {
    if (this.morphLines.length + this.wordLines.length === 0) return word;
    if (word.morphs.length === 0 || word.gloss !== undefined) return word;
    let filled: Word = { ...word, morphs: this.fillMorphs(word.morphs) };
    if (word.alternatives) {
      filled.alternatives = word.alternatives.map((one) => ({
        ...one,
        morphs: this.fillMorphs(one.morphs),
      }));
    }
    const missing = this.missing(word, this.wordLines, word.morphs.some(isGuess));
    if (missing.length === 0) return filled;
    const subject = wordSubject(filled);
    for (const line of missing) {
      const value = this.likeliest(line, subject);
      if (value) filled = withGuess(filled, line, value);
    }
    return filled;
  }

  private fillMorphs(morphs: readonly Morph[]): Morph[] {
    return morphs.map((morph, index) => {
      const missing = this.missing(morph, this.morphLines, isGuess(morph));
      if (missing.length === 0 || morph.gloss === undefined) return morph;
      const subject = this.counts.subjectOf(morphs, index);
      const listed = isKnown(morph) ? this.dictionary.senseOf(morph) : undefined;
      return missing.reduce((filled, line) => {
        const value =
          line === ENTRY
            ? (this.link(subject, listed) ?? this.entryOfForm(morph, subject))
            : this.morphValue(line, subject, listed);
        return value ? withGuess(filled, line, value) : filled;
      }, morph);
    });
  }

  private isUsual(line: string): boolean {
    return this.counts.use(line) >= USUAL_LINE;
  }

  /** Beside a person's gloss, only the lines that the project usually fills. */
  private missing(owner: Owner, lines: readonly string[], isGuessed: boolean): string[] {
    const cells = cellsOf(owner);
    const isWanted = (line: string): boolean =>
      this.isUsual(line) && (line !== ENTRY || this.counts.isLinked);
    return lines.filter(
      (line) => (isGuessed || isWanted(line)) && !cells.some((cell) => cell.line === line),
    );
  }

  private likeliest(line: string, subject: Subject): string | undefined {
    const clues = this.isUsual(line) ? subject : { ...subject, shared: [] };
    const probabilities = this.counts.predict(line, clues);
    const blank = probabilities.get(BLANK) ?? 0;
    probabilities.delete(BLANK);
    const [best] = [...probabilities].sort((a, b) => b[1] - a[1]);
    if (probabilities.size === 0) return undefined;
    // On a line that is seldom blank, a blank was more likely an oversight.
    if (best[1] <= blank * Math.min(1, 2 * this.counts.blankShare(line))) return undefined;
    return isCategoryLine(line) || best[1] >= LEAST_PROBABILITY * (1 - blank) ? best[0] : undefined;
  }

  /** The lexicon's value, unless the texts write its categories otherwise, as `n` for `Noun`. */
  private morphValue(line: string, subject: Subject, listed?: ListedSense): string | undefined {
    const { category, lines } = listed?.sense ?? {};
    if (line !== CATEGORY) return lines?.[line.slice(2)] ?? this.likeliest(line, subject);
    if (category === undefined) return this.likeliest(line, subject);
    const [same, total] = this.counts.timesWith(line, listedClue(category), category);
    return 2 * same >= total ? category : (this.likeliest(line, subject) ?? category);
  }

  /** A new gloss that a person gave a known form is most often a further sense of its entry. */
  private entryOfForm(morph: Morph, { shared, ...rest }: Subject): string | undefined {
    if (isGuess(morph) || !isKnown(morph)) return undefined;
    const ofForm = { ...rest, shared: shared.filter(({ kind }) => kind === 'form') };
    const links = [...this.counts.predict(ENTRY, ofForm).keys()].filter(Boolean).map((json) => {
      const { citationForm, homograph, morphType } = JSON.parse(json) as Lexeme;
      return citationForm === undefined ? '' : linkText({ citationForm, homograph, morphType });
    });
    return new Set(links).size === 1 ? links[0] : undefined;
  }

  /** A guess is linked only to its own sense, so that a new one is still exported as new. */
  private link(subject: Subject, listed?: ListedSense): string | undefined {
    const attested = this.likeliest(ENTRY, { ...subject, shared: [] });
    if (!listed || listed.entry.headword === undefined) return attested;
    const { headword, homograph, morphType } = listed.entry;
    const link = { citationForm: headword, homograph, morphType, gloss: listed.sense.gloss };
    const known = attested === undefined ? undefined : (JSON.parse(attested) as Morph['lexeme']);
    // The texts say which of several entries with this form and gloss is meant.
    if (known?.citationForm !== undefined && (known.homograph ?? homograph) === known.homograph)
      return attested;
    return linkText({ ...link, category: this.morphValue(CATEGORY, subject, listed) });
  }
}
