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

const BEAM = 12;
/** A hypothesis this far below the best, in log probability, is dropped. */
const MARGIN = 12;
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

function searchWord(morphology: Morphology, word: string, count: number): ScoredParse[] {
  const beams = Array.from({ length: word.length + 1 }, () => new Beam());
  const logLetters = morphology.letters.spansOf(word);
  const silent = morphology.readings('', '').slice(0, MOST_SILENT_MORPHS);
  const letters = word.split('');
  const foldedLetters = letters.map((letter) => formOf(letter).folded);
  const continues = letters.map(
    (letter, i) => /[\p{M}\uDC00-\uDFFF]/u.test(letter) || /\d\d/.test(word.slice(i - 1, i + 1)),
  );
  const isBoundary = letters.map((letter) => letter === '-' || letter === '=');
  const extend = (
    from: readonly Hypothesis[],
    reading: Reading,
    piece: string,
    beam: Beam,
    isNew = false,
  ) => {
    const { unit, logPiece, inClass } = reading;
    for (const previous of from) {
      if (previous.score + logPiece <= beam.floor) return;
      if (isNew && previous.hasNewStem) continue;
      previous.next ??= morphology.after(previous.part.unit);
      const score = previous.score + logPiece + Math.log(previous.next(unit, inClass));
      if (score <= beam.floor) continue;
      const history =
        mix(previous.history - previous.part.unit.classId, unit.morphId) + unit.classId;
      const hasNewStem = isNew || previous.hasNewStem;
      beam.offer({ part: { unit, piece }, previous, score, history, hasNewStem, next: undefined });
    }
  };

  beams[0].offer({ part: { unit: EDGE_UNIT, piece: '' }, score: 0, history: 0, hasNewStem: false });
  for (let start = 0; start <= word.length; start++) {
    const spoken = [...beams[start].hypotheses];
    if (spoken.length === 0) continue;
    for (const reading of silent) extend(spoken, reading, '', beams[start]);
    const { floor } = beams[start];
    const from = beams[start].hypotheses.filter(({ score }) => score >= floor);
    if (isBoundary[start]) {
      for (const step of from) beams[start + 1].offer({ ...step, hasNewStem: false });
    }
    let folded = '';
    let crossesBoundary = false;
    for (let end = start + 1; end <= word.length; end++) {
      folded += foldedLetters[end - 1];
      crossesBoundary ||= isBoundary[end - 1];
      if (continues[end] || (end - start > LONGEST_PIECE && end < word.length)) continue;
      const piece = word.slice(start, end);
      const readings = morphology.readings(piece, folded);
      for (const reading of readings) extend(from, reading, piece, beams[end]);
      const unit = unitOf(piece, STEM_CLASS);
      // A new stem spelt like a known affix would be given the affix's gloss.
      const isKnown =
        readings.some((reading) => reading.unit.key === piece) || morphology.morphCount(unit) > 0;
      if (crossesBoundary || isKnown) continue;
      const reading = { unit, logPiece: logLetters(start, end), inClass: morphology.newStemShare };
      extend(from, reading, piece, beams[end], true);
    }
  }

  const best = new Map<number, ScoredParse>();
  const finished = beams[word.length].hypotheses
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
