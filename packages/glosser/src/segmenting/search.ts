import { isPunctuation } from '@glosskit/igt-format';
import { MARK, traitsAt } from '../corpus/characters.js';
import { fold, sharedPrefixLength } from '../corpus/spelling.js';
import { mix } from '../engine/hash.js';
import { PairCache } from '../engine/pair-cache.js';
import { sortDown } from '../engine/sort.js';
import { BEAM, Beams } from './beams.js';
import type { Morphology } from './morphology.js';
import { mostChance, type Link } from './morphotactics.js';
import type { Reading, Readings } from './readings.js';
import { isStem, segmentationIdOf, type Parse, type Part } from './units.js';

export interface ScoredParse extends Parse {
  logProbability: number;
}

const LONGEST_PIECE = 24;
const MOST_SILENT_MORPHS = 4;
const START = -1;

const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** No morph ends before a combining mark, inside a character or inside a number. */
function mayBreak(word: string, at: number): boolean {
  const code = word.charCodeAt(at);
  if ((code & 0xfc00) === 0xdc00 || traitsAt(word, at) & MARK) return false;
  return !isDigit(code) || !isDigit(word.charCodeAt(at - 1));
}

export function scored(parts: Part[], logProbability: number): ScoredParse {
  return { parts, segmentationId: segmentationIdOf(parts), logProbability };
}

export const likeliestFirst = (parses: ScoredParse[]): ScoredParse[] =>
  sortDown(parses, ({ logProbability }) => logProbability);

/**
 * A beam search along words, a letter at a time. It takes over the work on as many letters as a word
 * shares with the one before. It is good only until the counts change.
 */
export class WordSearch {
  private readonly beams = new Beams();
  private readonly chances: PairCache;
  private readonly silent: Reading[];
  private readonly edge: Link;
  /** Whatever its spelling, a new stem joins others alike. */
  private readonly newStem: Link;
  private word = '';
  private isMarks = false;
  private folded = '';
  /** Where each position of the word falls in `folded`. */
  private readonly foldedAt = [0];

  constructor(
    private readonly morphology: Morphology,
    private readonly readings: Readings,
    isHeldOut: boolean,
  ) {
    // A part that is held out has only a few words to search.
    this.chances = new PairCache(isHeldOut ? 10 : 14);
    const { order, spellings } = morphology;
    const silent = spellings.homographs('', 0, 0);
    this.silent = (silent ? readings.of(silent, '', 0, 0) : [])
      .filter(
        ({ link: { unit } }) => morphology.pieceCount({ unit, piece: '' }) > (isStem(unit) ? 1 : 0),
      )
      .slice(0, MOST_SILENT_MORPHS);
    this.edge = order.link(order.edge, 1);
    this.newStem = order.link(morphology.stem('\0new'), order.newStemShare);
    this.beams.open(0);
    this.beams.offer(
      1,
      0,
      START,
      { link: this.edge, piece: '', spelt: 1, standsApart: false },
      false,
    );
    this.closeBeam(0);
  }

  /** The likeliest parses, best first. */
  parsesOf(word: string, count: number): ScoredParse[] {
    const { beams, morphology } = this;
    this.run(word);
    const finished: ScoredParse[] = [];
    for (const last of beams.of(word.length)) {
      if (beams.previous[last] === START) continue;
      const ending = morphology.order.chance(beams.readings[last].link, this.edge);
      finished.push(
        scored(this.partsOf(last), Math.log(beams.probabilities[last]) + Math.log(ending)),
      );
    }
    const parses: ScoredParse[] = [];
    for (const parse of likeliestFirst(finished)) {
      const isNew = parses.every(({ segmentationId }) => segmentationId !== parse.segmentationId);
      if (isNew && parses.length < count) parses.push(parse);
    }
    return parses;
  }

  private run(word: string): void {
    const { beams, foldedAt } = this;
    // Whether a morph may end at a letter depends on the next one.
    const shared = Math.max(0, sharedPrefixLength(word, this.word) - 1);
    const isMarks = isPunctuation(word);
    const kept = isMarks === this.isMarks ? shared : 0;
    this.isMarks = isMarks;
    this.word = word;
    this.folded = this.folded.slice(0, foldedAt[kept]);
    for (let i = kept; i < word.length; i++)
      foldedAt[i + 1] = (this.folded += fold(word[i])).length;
    const asStem = this.morphology.newStems.spansOf(word);
    for (let end = 1, partStart = 0; end <= word.length; end++) {
      const endsPart = word[end - 1] === '-' || word[end - 1] === '=';
      if (endsPart) partStart = end;
      if (end <= kept) continue;
      beams.open(end);
      for (const at of endsPart ? beams.of(end - 1) : []) {
        const { probabilities, histories, previous, readings } = beams;
        beams.offer(probabilities[at], histories[at], previous[at], readings[at], false);
      }
      if (end === word.length || mayBreak(word, end)) {
        // Known morphs go first: they raise the floor, so that few new stems need scoring.
        for (let start = Math.max(0, end - LONGEST_PIECE); start < end; start++)
          this.addKnown(start, end);
        for (let start = partStart; start < end; start++) this.addNewStem(start, end, asStem);
      }
      this.closeBeam(end);
    }
  }

  private closeBeam(end: number): void {
    if (this.silent.length > 0) {
      const spoken = this.beams.of(end);
      for (const reading of this.silent) this.extend(spoken, 0, spoken.length, reading, false);
    }
    this.beams.close();
  }

  private addKnown(start: number, end: number): void {
    const { morphology, foldedAt, beams } = this;
    const { members, sizes } = beams;
    const first = start * BEAM;
    if (sizes[start] === 0 || beams.probabilities[members[first]] <= beams.floor) return;
    const homographs = morphology.spellings.homographs(this.folded, foldedAt[start], foldedAt[end]);
    if (!homographs) return;
    for (const reading of this.readings.of(homographs, this.word, start, end)) {
      if (reading.standsApart && !this.isMarks) continue;
      if (start > 0 || !morphology.isListedSuffix(reading.link.unit))
        this.extend(members, first, first + sizes[start], reading, false);
    }
  }

  private addNewStem(start: number, end: number, asStem: (start: number, end: number) => number) {
    const { morphology, beams, newStem } = this;
    const { members, haveNewStem } = beams;
    const last = start * BEAM + beams.sizes[start];
    let first = start * BEAM;
    while (first < last && haveNewStem[members[first]]) first++;
    if (first === last) return;
    const spelt = asStem(start, end);
    if (beams.probabilities[members[first]] * spelt * newStem.inClass <= beams.floor) return;
    const piece = this.word.slice(start, end);
    const unit = morphology.stem(piece);
    if (morphology.inClass(unit) > 0 || (!this.isMarks && isPunctuation(piece))) return;
    const { inClass, classShare, kinds, classCount } = newStem;
    const link = { unit, inClass, classShare, kinds, classCount, count: 0 };
    this.extend(members, first, last, { link, piece, spelt, standsApart: false }, true);
  }

  /** Offers the reading after each of the hypotheses from `first` up to `end` of a list. */
  private extend(
    from: number[],
    first: number,
    end: number,
    reading: Reading,
    isNew: boolean,
  ): void {
    const { beams } = this;
    const { probabilities, readings, haveNewStem } = beams;
    const { link, spelt } = reading;
    const joining = isNew ? this.newStem : link;
    for (let i = first; i < end; i++) {
      const previous = from[i];
      const sofar = probabilities[previous] * spelt;
      if (sofar <= beams.floor) return;
      const before = readings[previous].link;
      if ((isNew && haveNewStem[previous]) || sofar * mostChance(before, link) <= beams.floor)
        continue;
      const probability = sofar * this.chance(before, joining);
      if (probability <= beams.floor) continue;
      const morphs = mix((beams.histories[previous] - before.unit.classId) | 0, link.unit.morphId);
      const history = (morphs + link.unit.classId) | 0;
      beams.offer(probability, history, previous, reading, isNew || haveNewStem[previous]);
    }
  }

  private chance(before: Link, link: Link): number {
    const known = this.chances.get(before.unit.id, link.unit.id);
    if (!Number.isNaN(known)) return known;
    return this.chances.set(
      before.unit.id,
      link.unit.id,
      this.morphology.order.chance(before, link),
    );
  }

  private partsOf(last: number): Part[] {
    const { previous, readings } = this.beams;
    const parts: Part[] = [];
    for (let step = last; previous[step] !== START; step = previous[step]) {
      const { link, piece } = readings[step];
      parts.push({ unit: link.unit, piece, boundary: undefined, infix: undefined });
    }
    return parts.reverse();
  }
}
