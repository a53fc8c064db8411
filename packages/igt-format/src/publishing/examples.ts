// What the HTML and LaTeX writers share: which lines to show, and which glosses to doubt.
import { isGrammatical, isPunctuation } from '../labels.js';
import { formatGloss, formatSegmentation, GAP } from '../leipzig.js';
import { UNKNOWN_GLOSS, type Morph, type Sentence, type Word } from '../model.js';
import { isAnalysed } from '../shared/changes.js';
import { meaningOf } from './abbreviations.js';

export interface PublishingOptions {
  title?: string;
  /** Guesses less sure than this are shaded, as are those of unknown confidence. Default 0.8. */
  doubtBelow?: number;
}

export interface GlossPiece {
  text: string;
  /** A grammatical label, to be set in small capitals. */
  isLabel: boolean;
}

/** The gloss of one morph, or a boundary between two. */
export interface GlossPart {
  pieces: GlossPiece[];
  isDoubtful: boolean;
  confidence?: number;
}

export interface Column {
  form: string;
  segmentation: string;
  gloss: GlossPart[];
}

export interface PrintedExample {
  sentence: Sentence;
  columns: Column[];
  isSegmented: boolean;
  isGlossed: boolean;
}

/** Finds the labels in `go.PST`, `3SG` and `1sPOSS`. A lone `I` is the pronoun. */
function piecesOf(gloss: string): GlossPiece[] {
  const parts = gloss.split(
    /((?<![\p{L}\p{M}])\p{Lu}[\p{Lu}\p{M}]*(?![\p{L}\p{M}])|(?<=\p{Ll})\p{Lu}{2,}(?!\p{L}))/u,
  );
  return parts.filter(Boolean).map((text) => ({
    text,
    isLabel:
      /^[\p{Lu}\p{M}]+$/u.test(text) &&
      isGrammatical(text) &&
      !(text === 'I' && /^I(\.\p{Ll}|$)/u.test(gloss)),
  }));
}

/** Stands in for a morph's gloss while the Leipzig rules place it. */
const slot = (index: number): string => `\0${index}\0`;

function glossParts(word: Word, doubtBelow: number): GlossPart[] {
  const plain = (text: string): GlossPart => ({ pieces: piecesOf(text), isDoubtful: false });
  const whole = formatGloss(word);
  if (whole === GAP) return [];
  if (word.gloss !== undefined) return [plain(whole)];
  const own = (morph: Morph): GlossPart => {
    // `call; shout` needs no period to hold it together.
    const text = (morph.gloss ?? GAP)
      .split(/(?<=[;,])\s+/)
      .map((gloss) => gloss && formatGloss({ morphs: [{ form: '', boundary: '', gloss }] }))
      .join(' ');
    if (morph.origin !== 'model') return plain(text);
    const confidence = morph.confidence ?? word.confidence;
    const isDoubtful = morph.gloss === UNKNOWN_GLOSS || (confidence ?? 0) < doubtBelow;
    return { ...plain(text), isDoubtful, confidence };
  };
  const template = formatGloss({
    morphs: word.morphs.map((morph, i) => ({ ...morph, gloss: slot(i) })),
  });
  return template
    .split('\0')
    .flatMap((text, i) => (i % 2 ? own(word.morphs[Number(text)]) : text ? plain(text) : []));
}

const OPENING = /^[¿¡\p{Ps}\p{Pi}]+$/u;
const CLOSING = /^[.,;:!?…،؟\p{Pe}\p{Pf}]/u;

export function printedExample(
  sentence: Sentence,
  { doubtBelow = 0.8 }: PublishingOptions,
): PrintedExample {
  const columns: Column[] = [];
  let opening =
    sentence.ungrammatical && !/^\??\*/.test(sentence.words.at(0)?.form ?? '') ? '*' : '';
  // Punctuation stays with its word, so that no line starts or ends with it alone.
  sentence.words.forEach((word, i) => {
    const previous = columns.at(-1);
    const isBare =
      isPunctuation(word.form) && (!isAnalysed(word) || formatGloss(word) === word.form);
    const isLast = i === sentence.words.length - 1;
    if (
      isBare &&
      previous &&
      !opening &&
      (CLOSING.test(word.form) || (isLast && word.form === '"'))
    ) {
      previous.form += word.form;
    } else if (isBare && !isLast && (OPENING.test(word.form) || (i === 0 && word.form === '"'))) {
      opening += word.form;
    } else {
      const segmentation = isBare ? '' : formatSegmentation(word.morphs);
      columns.push({
        form: opening + word.form,
        segmentation,
        gloss: isBare ? [] : glossParts(word, doubtBelow),
      });
      opening = '';
    }
  });
  return {
    sentence,
    columns,
    // A line that only repeats the words is left out.
    isSegmented: columns.some(
      ({ form, segmentation }) => !form.toLowerCase().includes(segmentation.toLowerCase()),
    ),
    isGlossed: columns.some(({ gloss }) => gloss.length > 0),
  };
}

export function hasDoubts(examples: readonly PrintedExample[]): boolean {
  return examples.some(({ columns }) =>
    columns.some(({ gloss }) => gloss.some((part) => part.isDoubtful)),
  );
}

/** The labels that are used, in order, each with its meaning if it is standard. */
export function abbreviationsIn(
  examples: readonly PrintedExample[],
): [string, string | undefined][] {
  const pieces = examples.flatMap(({ columns }) =>
    columns.flatMap(({ gloss }) => gloss.flatMap((part) => part.pieces)),
  );
  const labels = new Set(pieces.filter(({ isLabel }) => isLabel).map(({ text }) => text));
  return [...labels].sort().map((label) => [label, meaningOf(label)]);
}
