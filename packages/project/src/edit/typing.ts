// Turns what a person types in one cell into their values on the word.
import { assertWithinLimits, copyWord, formatGloss } from '@glosskit/igt-format';
import { formatSegmentation, GAP, otherValues, parseSegmentation } from '@glosskit/igt-format';
import { wordWithoutGuesses, type Morph, type Word } from '@glosskit/igt-format';
import { diffArrays } from 'diff';
import { hasOneCell, isMorphLine, valueAt, withValue, type Cell } from '../lines.js';
import { plural } from '../plural.js';
import { refuse } from './refusal.js';

/** Word processors and input methods put other characters for the boundary marks. */
function withPlainBoundaries(text: string): string {
  return text
    .replace(/[‐-―−﹣－]/g, '-')
    .replace(/[＝⹀]/g, '=')
    .replace(/[～〜]/g, '~')
    .replace(/\s+/g, ' ')
    .replace(/ ?([-=~]) ?/g, '$1')
    .trim();
}

function morphsIn(segmentation: string): Morph[] {
  if (segmentation === '') return [];
  if (segmentation.includes(' ')) {
    refuse(
      'space-in-word',
      'A segmentation has no spaces.',
      'Join the morphs with - or =, or split the word in two.',
    );
  }
  const morphs = parseSegmentation(segmentation);
  if (morphs.some(({ form }) => /^[-=~]*$/.test(form))) {
    refuse(
      'empty-morph',
      'One of the morphs is empty.',
      'Remove the extra - or =, or write a zero morph as ∅.',
    );
  }
  return morphs;
}

/** New morphs have no gloss. Those that stay keep what a person gave them, and lose any guess. */
function resegmented(word: Word, typed: string): Word {
  const morphs = morphsIn(withPlainBoundaries(typed));
  const given = wordWithoutGuesses({ ...word, origin: undefined });
  const { origin, ...rest } = given;
  const formOf = (morph: Morph): string => formatSegmentation([morph]);
  let [before, after] = [0, 0];
  for (const { added, removed, count } of diffArrays(
    given.morphs.map(formOf),
    morphs.map(formOf),
  )) {
    for (let i = 0; i < count && !added && !removed; i++) {
      const { boundary, infix, ...values } = given.morphs[before + i];
      morphs[after + i] = { ...morphs[after + i], ...values };
    }
    if (!added) before += count;
    if (!removed) after += count;
  }
  const next = { ...rest, morphs };
  const pieces = parseSegmentation(next.gloss ?? '');
  const canAlign = next.gloss !== undefined && sameBoundaries(pieces, morphs);
  return canAlign ? withGlosses(next, pieces, 0) : next;
}

function sameBoundaries(pieces: readonly Morph[], morphs: readonly Morph[]): boolean {
  return (
    pieces.length === morphs.length &&
    pieces.every(({ boundary }, i) => i === 0 || boundary === morphs[i].boundary)
  );
}

/** Glosses the morphs from `start` on. Guesses that went with their old glosses are dropped. */
function withGlosses(word: Word, pieces: readonly Pick<Morph, 'form'>[], start: number): Word {
  const { gloss, ...copy } = copyWord(word);
  pieces.forEach(({ form: text }, i) => {
    const place = start + i;
    if (copy.morphs[place].gloss !== text) {
      for (const value of otherValues(copy)) {
        const isDependent = !isMorphLine(value.line) || value.place === place;
        if (isDependent && value.origin === 'model') value.remove();
      }
    }
    const { gloss: old, origin, confidence, alternatives, ...morph } = copy.morphs[place];
    if (morph.lexeme?.gloss !== undefined && old !== text) {
      const { gloss: spelling, ...lexeme } = morph.lexeme;
      morph.lexeme = lexeme;
    }
    copy.morphs[place] = text === '' || text === GAP ? morph : { ...morph, gloss: text };
  });
  return copy;
}

/** A gloss with boundary marks is shared out over the morphs, if it fits them. */
function glossed(word: Word, place: number, typed: string, isKnown: boolean): Word {
  const text = withPlainBoundaries(typed);
  const { morphs, gloss, ...rest } = word;
  if (morphs.length === 0 || (text === '' && gloss !== undefined)) {
    return text === '' ? { ...rest, morphs } : { ...rest, morphs, gloss: text };
  }
  const pieces = parseSegmentation(text);
  if (gloss === undefined && (pieces.length === 1 || isKnown)) {
    return withGlosses(word, [{ form: typed.trim().replace(/\s+/g, ' ') }], place);
  }
  if (pieces.some(({ form }) => form === '')) {
    refuse('empty-gloss', 'One of the glosses is empty.', 'Remove the extra - or =.');
  }
  const start = pieces.length === morphs.length ? 0 : place;
  const covered = gloss === undefined ? morphs.slice(start, start + pieces.length) : morphs;
  if (sameBoundaries(pieces, covered)) return withGlosses(word, pieces, start);
  const segmentation = formatSegmentation(covered);
  if (pieces.length === covered.length) {
    const fitting = formatGloss({
      morphs: covered.map((morph, i) => ({ ...morph, gloss: pieces[i].form })),
    });
    refuse(
      'boundary-mismatch',
      `“${text}” is not joined as “${segmentation}” is.`,
      `Type ${fitting}, or change the segmentation.`,
    );
  }
  return refuse(
    'misaligned-word',
    `“${text}” has ${plural(pieces.length, 'part')}, but “${segmentation}” has ${plural(covered.length, 'morph')}.`,
    'Change the segmentation, or join the words of one gloss with periods.',
  );
}

export function textAt(word: Word, cell: Cell): string {
  return cell.line === 'segmentation' ? formatSegmentation(word.morphs) : valueAt(word, cell).text;
}

/**
 * The word with `typed` in a cell. Typing under a guessed morph makes the segmentation the
 * person's. `isKnownGloss` names glosses, such as `sister-in-law`, whose hyphens are their own.
 */
export function typedInto(
  word: Word,
  cell: Cell,
  typed: string,
  isKnownGloss: (gloss: string) => boolean = () => false,
): Word {
  const { line, place } = cell;
  const { origin, ...adopted } = word;
  const isUnchanged = typed.trim() === textAt(word, cell);
  let next: Word;
  if (line === 'segmentation') next = isUnchanged ? adopted : resegmented(word, typed);
  else if (line === 'gloss') {
    const isKnown = !hasOneCell(word, line) && (isUnchanged || isKnownGloss(typed.trim()));
    next = glossed(adopted, place, typed, isKnown);
  } else if (line === 'entry' && isUnchanged) next = word;
  else
    next = withValue(isMorphLine(line) ? adopted : word, cell, typed.trim().replace(/\s+/g, ' '));
  assertWithinLimits({ text: '', words: [next] });
  return next;
}
