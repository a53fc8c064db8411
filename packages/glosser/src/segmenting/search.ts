import { formOf, STEM_CLASS } from '../corpus/vocabulary.js';
import { mix } from '../engine/hash.js';
import { EDGE_UNIT, parseOf, unitOf } from './morphology.js';
import type { Morphology, Parse, Part, Reading } from './morphology.js';

export interface ScoredParse extends Parse {
  logProbability: number;
}

interface Hypothesis {
  part: Part;
  previous?: Hypothesis;
  score: number;
  /** Identifies the morphs so far and the last one's role. */
  history: number;
  hasNewStem: boolean;
  next?: ReturnType<Morphology['after']>;
}

const BEAM = 10;
/** A hypothesis this far below the best, in log probability, is dropped. */
const MARGIN = 11;
const LONGEST_PIECE = 24;
const MOST_SILENT_MORPHS = 6;
/** Longer words, such as addresses, are left whole. */
const LONGEST_WORD = 80;

/** Keeps the best few hypotheses that end at one letter. */
class Beam {
  readonly hypotheses: Hypothesis[] = [];

  get floor(): number {
    const { hypotheses } = this;
    if (hypotheses.length === 0) return -Infinity;
    return Math.max(
      hypotheses[0].score - MARGIN,
      hypotheses.length < BEAM ? -Infinity : hypotheses[BEAM - 1].score,
    );
  }

  offer(hypothesis: Hypothesis): void {
    const { hypotheses } = this;
    let at = hypotheses.findIndex(({ history }) => history === hypothesis.history);
    if (at >= 0 && hypotheses[at].score >= hypothesis.score) return;
    if (at < 0) at = Math.min(hypotheses.length, BEAM - 1);
    for (; at > 0 && hypotheses[at - 1].score < hypothesis.score; at--) {
      hypotheses[at] = hypotheses[at - 1];
    }
    hypotheses[at] = hypothesis;
  }
}

function partsOf(last: Hypothesis): Part[] {
  const parts: Part[] = [];
  for (let step = last; step.previous; step = step.previous) parts.push(step.part);
  return parts.reverse();
}

/** A beam search along one word, a letter at a time. */
class WordSearch {
  /** For each position reached: the hypotheses that end there, best first. */
  private readonly columns: Hypothesis[][] = [];
  private readonly silent: Reading[];
  private readonly logLetters: (start: number, end: number) => number;
  private readonly folded: string;
  /** Where each position of the word falls in `folded`. */
  private readonly foldedAt = [0];
  private beam = new Beam();

  constructor(
    private readonly morphology: Morphology,
    private readonly word: string,
  ) {
    this.silent = morphology.readings('', '').slice(0, MOST_SILENT_MORPHS);
    this.logLetters = morphology.letters.spansOf(word);
    const letters = word.split('').map((letter) => formOf(letter).folded);
    letters.forEach((letter, i) => this.foldedAt.push(this.foldedAt[i] + letter.length));
    this.folded = letters.join('');
  }

  run(): Hypothesis[] {
    const { word, columns } = this;
    const part = { unit: EDGE_UNIT, piece: '' };
    this.beam.offer({
      part,
      previous: undefined,
      score: 0,
      history: 0,
      hasNewStem: false,
      next: undefined,
    });
    this.closeColumn();
    let partStart = 0;
    for (let end = 1; end <= word.length; end++) {
      if (word[end - 1] === '-' || word[end - 1] === '=') {
        partStart = end;
        for (const step of columns[end - 1]) this.beam.offer({ ...step, hasNewStem: false });
      }
      if (
        !/[\p{M}\uDC00-\uDFFF]/u.test(word.charAt(end)) &&
        !/\d\d/.test(word.slice(end - 1, end + 1))
      ) {
        // Known morphs go first: they raise the floor, so that few new stems need scoring.
        for (let start = Math.max(0, end - LONGEST_PIECE); start < end; start++)
          this.addKnown(start, end);
        for (let start = partStart; start < end; start++) this.addNewStem(start, end);
      }
      this.closeColumn();
    }
    return columns[word.length];
  }

  private closeColumn(): void {
    const spoken = [...this.beam.hypotheses];
    for (const reading of this.silent) this.extend(spoken, reading, '', false);
    const { hypotheses, floor } = this.beam;
    this.columns.push(hypotheses.filter(({ score }) => score >= floor));
    this.beam = new Beam();
  }

  private addKnown(start: number, end: number): void {
    const from = this.columns[start];
    if (from.length === 0) return;
    const piece = this.word.slice(start, end);
    const folded = this.folded.slice(this.foldedAt[start], this.foldedAt[end]);
    for (const reading of this.morphology.readings(piece, folded))
      this.extend(from, reading, piece, false);
  }

  private addNewStem(start: number, end: number): void {
    const { morphology } = this;
    const from = this.columns[start];
    const logPiece = this.logLetters(start, end);
    const best = from.find(({ hasNewStem }) => !hasNewStem);
    if (!best || best.score + logPiece <= this.beam.floor) return;
    const piece = this.word.slice(start, end);
    const unit = unitOf(piece, STEM_CLASS);
    if (morphology.inClass(unit) > 0) return;
    this.extend(from, { unit, logPiece, inClass: morphology.newStemShare }, piece, true);
  }

  private extend(
    from: readonly Hypothesis[],
    reading: Reading,
    piece: string,
    isNew: boolean,
  ): void {
    const { unit, logPiece, inClass } = reading;
    const { beam } = this;
    for (const previous of from) {
      const { floor } = beam;
      if (previous.score + logPiece <= floor) return;
      if (isNew && previous.hasNewStem) continue;
      previous.next ??= this.morphology.after(previous.part.unit);
      const score = previous.score + logPiece + Math.log(previous.next(unit, inClass));
      if (score <= floor) continue;
      const history =
        (mix(previous.history - previous.part.unit.classId, unit.morphId) + unit.classId) | 0;
      const hasNewStem = isNew || previous.hasNewStem;
      beam.offer({ part: { unit, piece }, previous, score, history, hasNewStem, next: undefined });
    }
  }
}

function searchWord(morphology: Morphology, word: string, count: number): ScoredParse[] {
  const best = new Map<number, ScoredParse>();
  const finished = new WordSearch(morphology, word)
    .run()
    .filter((last) => last.previous)
    .map((last) => ({
      ...parseOf(partsOf(last)),
      logProbability: last.score + Math.log(morphology.after(last.part.unit)(EDGE_UNIT, 1)),
    }))
    .sort((a, b) => b.logProbability - a.logProbability);
  for (const parse of finished)
    if (!best.has(parse.segmentationId)) best.set(parse.segmentationId, parse);
  return [...best.values()].slice(0, count);
}

const MOST_INFIXES = 4;

/** Parses the word with each known infix taken out, then puts the infix back after its host. */
function searchWithInfixes(morphology: Morphology, word: string): ScoredParse[] {
  const present = [...morphology.infixes.values()].filter(
    ({ piece, unit }) => word.indexOf(piece, 1) > 0 && morphology.inClass(unit) > 0,
  );
  return present.slice(0, MOST_INFIXES).flatMap((infix) => {
    const at = word.indexOf(infix.piece, 1);
    const rest = word.slice(0, at) + word.slice(at + infix.piece.length);
    return searchWord(morphology, rest, 2).flatMap(({ parts, logProbability }) => {
      let offset = at;
      const host = parts.findIndex(
        ({ piece }) => offset < piece.length || ((offset -= piece.length), false),
      );
      if (host < 0 || offset === 0) return [];
      const placed = { ...infix, infix: { offset, glossFirst: infix.infix?.glossFirst ?? true } };
      const chance = morphology.after(parts[host].unit)(infix.unit, morphology.inClass(infix.unit));
      return {
        ...parseOf(parts.toSpliced(host + 1, 0, placed)),
        logProbability: logProbability + Math.log(chance),
      };
    });
  });
}

/** The likeliest ways to build a word from known morphs and at most one new stem, best first. */
export function searchParses(morphology: Morphology, word: string, count: number): ScoredParse[] {
  const found =
    word.length > LONGEST_WORD
      ? []
      : [...searchWord(morphology, word, count), ...searchWithInfixes(morphology, word)];
  if (found.length > 0) return found.sort((a, b) => b.logProbability - a.logProbability);
  return [{ ...parseOf([{ unit: unitOf(word, STEM_CLASS), piece: word }]), logProbability: 0 }];
}
