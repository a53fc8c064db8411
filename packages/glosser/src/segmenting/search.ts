import { mix } from '../engine/hash.js';
import type { Morphology, Reading } from './morphology.js';
import type { Predecessor } from './morphotactics.js';
import { isStem, segmentationIdOf, type Parse, type Part, type Unit } from './units.js';

export interface ScoredParse extends Parse {
  logProbability: number;
}

interface Hypothesis {
  unit: Unit;
  piece: string;
  previous?: Hypothesis;
  /** Not its logarithm, which is slow to take: the longest word searched still fits in a double. */
  probability: number;
  /** Identifies the morphs so far and the last one's role. */
  history: number;
  hasNewStem: boolean;
  asPredecessor?: Predecessor;
}

const BEAM = 7;
/** A hypothesis with a smaller share of the best one's probability is dropped. */
const LEAST_SHARE = Math.exp(-9);
const LONGEST_PIECE = 24;
const MOST_SILENT_MORPHS = 4;

/** Keeps the best few hypotheses that end at one letter. */
class Beam {
  readonly hypotheses: Hypothesis[] = [];
  /** What a hypothesis must exceed. */
  floor = Number.MIN_VALUE;

  offer(hypothesis: Hypothesis): void {
    const { hypotheses } = this;
    const { history, probability } = hypothesis;
    let at = 0;
    while (at < hypotheses.length && hypotheses[at].history !== history) at++;
    if (at < hypotheses.length && hypotheses[at].probability >= probability) return;
    if (at === BEAM) at--;
    for (; at > 0 && hypotheses[at - 1].probability < probability; at--)
      hypotheses[at] = hypotheses[at - 1];
    hypotheses[at] = hypothesis;
    const last = hypotheses.length < BEAM ? 0 : hypotheses[BEAM - 1].probability;
    this.floor = Math.max(this.floor, hypotheses[0].probability * LEAST_SHARE, last);
  }

  close(): Hypothesis[] {
    const { hypotheses, floor } = this;
    while (hypotheses.length > 0 && hypotheses[hypotheses.length - 1].probability < floor)
      hypotheses.pop();
    return hypotheses;
  }
}

function partsOf(last: Hypothesis): Part[] {
  const parts: Part[] = [];
  for (let step = last; step.previous; step = step.previous)
    parts.push({ unit: step.unit, piece: step.piece, boundary: undefined, infix: undefined });
  return parts.reverse();
}

/** No morph ends before a combining mark, inside a character or inside a number. */
const UNBREAKABLE = /(?=[\p{M}])|(?<=\d)(?=\d)/uy;

function mayBreak(word: string, at: number): boolean {
  UNBREAKABLE.lastIndex = at;
  return (word.charCodeAt(at) & 0xfc00) !== 0xdc00 && !UNBREAKABLE.test(word);
}

/** A beam search along one word, a letter at a time. */
class WordSearch {
  /** For each position reached: the hypotheses that end there, best first. */
  private readonly columns: Hypothesis[][] = [];
  private readonly silent: Reading[];
  private readonly asStem: (start: number, end: number) => number;
  private readonly newStemShare: number;
  private readonly folded: string;
  /** Where each position of the word falls in `folded`. */
  private readonly foldedAt = [0];
  private beam = new Beam();

  constructor(
    private readonly morphology: Morphology,
    private readonly word: string,
  ) {
    const silent = morphology.spellings.homographs('', 0, 0);
    this.silent = (silent ? morphology.readings('', silent) : [])
      .filter(({ unit }) => morphology.pieceCount({ unit, piece: '' }) > (isStem(unit) ? 1 : 0))
      .slice(0, MOST_SILENT_MORPHS);
    this.newStemShare = morphology.order.newStemShare;
    this.asStem = morphology.newStems.spansOf(word);
    const letters = word.split('').map((letter) => morphology.vocabulary.formOf(letter).folded);
    letters.forEach((letter, i) => this.foldedAt.push(this.foldedAt[i] + letter.length));
    this.folded = letters.join('');
  }

  run(): Hypothesis[] {
    const { word, columns } = this;
    this.beam.offer({
      unit: this.morphology.order.edge,
      piece: '',
      previous: undefined,
      probability: 1,
      history: 0,
      hasNewStem: false,
      asPredecessor: undefined,
    });
    this.closeColumn();
    let partStart = 0;
    for (let end = 1; end <= word.length; end++) {
      if (word[end - 1] === '-' || word[end - 1] === '=') {
        partStart = end;
        for (const step of columns[end - 1]) this.beam.offer({ ...step, hasNewStem: false });
      }
      if (end === word.length || mayBreak(word, end)) {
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
    const spoken = this.beam.hypotheses.slice();
    for (const reading of this.silent) this.extend(spoken, reading, '', false);
    this.columns.push(this.beam.close());
    this.beam = new Beam();
  }

  private addKnown(start: number, end: number): void {
    const { morphology, foldedAt } = this;
    const from = this.columns[start];
    if (from.length === 0 || from[0].probability <= this.beam.floor) return;
    const homographs = morphology.spellings.homographs(this.folded, foldedAt[start], foldedAt[end]);
    if (!homographs) return;
    const piece = this.word.slice(start, end);
    for (const reading of morphology.readings(piece, homographs))
      if (start > 0 || !morphology.isListedSuffix(reading.unit))
        this.extend(from, reading, piece, false);
  }

  private addNewStem(start: number, end: number): void {
    const { morphology } = this;
    const from = this.columns[start];
    let best = 0;
    while (best < from.length && from[best].hasNewStem) best++;
    if (best === from.length) return;
    const spelt = this.asStem(start, end);
    const inClass = this.newStemShare;
    if (from[best].probability * spelt * inClass <= this.beam.floor) return;
    const piece = this.word.slice(start, end);
    const unit = morphology.stem(piece);
    if (morphology.inClass(unit) > 0) return;
    const classShare = morphology.order.classShare(unit);
    this.extend(from, { unit, spelt, inClass, classShare }, piece, true);
  }

  private extend(
    from: readonly Hypothesis[],
    { unit, spelt, inClass, classShare }: Reading,
    piece: string,
    isNew: boolean,
  ): void {
    const { beam } = this;
    const { order } = this.morphology;
    for (let i = 0; i < from.length; i++) {
      const previous = from[i];
      if (previous.probability * spelt <= beam.floor) return;
      if (isNew && previous.hasNewStem) continue;
      const after = (previous.asPredecessor ??= order.predecessor(previous.unit));
      const probability =
        previous.probability * spelt * order.chance(after, unit, inClass, classShare);
      if (probability <= beam.floor) continue;
      beam.offer({
        unit,
        piece,
        previous,
        probability,
        history: (mix(previous.history - previous.unit.classId, unit.morphId) + unit.classId) | 0,
        hasNewStem: isNew || previous.hasNewStem,
        asPredecessor: undefined,
      });
    }
  }
}

export function scored(parts: Part[], logProbability: number): ScoredParse {
  return { parts, segmentationId: segmentationIdOf(parts), logProbability };
}

export const likeliestFirst = (a: ScoredParse, b: ScoredParse): number =>
  b.logProbability - a.logProbability;

export function searchWord(morphology: Morphology, word: string, count: number): ScoredParse[] {
  const { order } = morphology;
  const finished = new WordSearch(morphology, word)
    .run()
    .filter((last) => last.previous)
    .map((last) => {
      const ending = order.chanceAfter(last.unit, order.edge, 1);
      return scored(partsOf(last), Math.log(last.probability) + Math.log(ending));
    })
    .sort(likeliestFirst);
  const ids = finished.map(({ segmentationId }) => segmentationId);
  return finished.filter((_, i) => ids.indexOf(ids[i]) === i).slice(0, count);
}
