import type { Problem } from '@glosskit/core';
import { assertWithinLimits } from '../limits.js';
import { formatSegmentation, GAP } from '../leipzig.js';
import type { Sentence, Word } from '../model.js';
import { morphsOfCells, type Cell } from '../shared/cells.js';
import { applyGuessNote } from '../shared/guess-notes.js';
import { unsegmentedWord } from '../shared/items.js';
import { groupByMarks, splitMarks } from '../shared/marks.js';
import { alignmentProblems } from '../tiers.js';
import { alignWords, cellsUnderMorphs, textsOf } from './alignment.js';
import { GUESS_MARKER, type Markers } from './markers.js';
import { lineIn, type Bundle, type SourceRecord } from './records.js';
import { lettersOf } from './similarity.js';

/** A word, and where its morphs are on the morph line. */
export interface BundleWord {
  word: Word;
  cells: Cell[];
  share: number[];
  /** Its place on the lines is not certain, so nothing is written there. */
  isLocked: boolean;
}

export interface ReadBundle {
  bundle: Bundle;
  words: BundleWord[];
  /** The line that the glosses stand under: the morphs, or else the words. */
  anchor: string;
  isSegmented: boolean;
  /** Whether each gloss was matched to a morph. */
  isMatched: boolean;
}

export interface ReadRecord {
  record: SourceRecord;
  bundles: ReadBundle[];
  sentence: Sentence;
  problems: Problem[];
}

/** Toolbox writes `*word` where its parser failed. */
function isFailedParse(cells: readonly Cell[]): boolean {
  return (
    cells.length === 1 &&
    /^\*[^*]/.test(cells[0].form) &&
    [GAP, '', undefined].includes(cells[0].gloss)
  );
}

/** Where tokens do not match one to one, hyphens may still show which glosses are whose. */
function glossesByWord(
  shares: number[][],
  morphs: string[],
  glossLine: string,
): string[][] | undefined {
  const tokens = textsOf(glossLine);
  const groups = groupByMarks(tokens).map((group) => group.map((i) => tokens[i]));
  const sizes = shares.map((share) => groupByMarks(share.map((i) => morphs[i])).length);
  if (sizes.reduce((sum, size) => sum + size, 0) !== groups.length) return undefined;
  let next = 0;
  return sizes.map((size) => groups.slice(next, (next += size)).flat());
}

function readBundle(bundle: Bundle, markers: Markers): ReadBundle {
  const valueOf = (marker?: string): string => lineIn(bundle, marker)?.value ?? '';
  const [morphLine, glossLine] = [valueOf(markers.morph), valueOf(markers.gloss)];
  const morphs = textsOf(morphLine);
  let forms = textsOf(bundle.words.value);
  for (const tokens of [forms, morphs]) {
    assertWithinLimits({
      text: '',
      words: tokens.map((form) => ({ form, morphs: [] })),
      line: bundle.words.line,
    });
  }
  if (morphs.length === 0 && glossLine.trim() !== '') {
    const glosses = cellsUnderMorphs(bundle.words.value, glossLine);
    const words = forms.map((form, i) => ({
      word: unsegmentedWord(form, glosses?.[i]),
      cells: [{ form, gloss: glosses?.[i] }],
      share: [i],
      isLocked: !glosses,
    }));
    return {
      bundle,
      words,
      anchor: bundle.words.value,
      isSegmented: false,
      isMatched: Boolean(glosses),
    };
  }

  const alignment =
    markers.words === markers.morph ? undefined : alignWords(bundle.words.value, morphLine);
  const shares = alignment?.shares ?? groupByMarks(morphs);
  if (!alignment)
    forms = shares.map((share) => share.map((i) => splitMarks(morphs[i]).bare).join(''));
  const glosses = cellsUnderMorphs(morphLine, glossLine);
  const grouped = glosses ? undefined : glossesByWord(shares, morphs, glossLine);
  const partsOfSpeech = cellsUnderMorphs(morphLine, valueOf(markers.partOfSpeech));
  // In `ke festafir` over `ke=festafir`, the first word has been analysed with its neighbour.
  const hasAbsorbed = (host: number, w: number): boolean => {
    const letters = lettersOf(forms[w]);
    const pieces = (shares[host] ?? []).flatMap((i) => morphs[i].split(/[-=~]/)).map(lettersOf);
    return (
      letters !== '' &&
      pieces.length > 1 &&
      pieces.includes(letters) &&
      !lettersOf(forms[host]).includes(letters)
    );
  };
  const words = shares.map((share, w): BundleWord => {
    const own = grouped?.[w].length === share.length ? grouped[w] : undefined;
    const cells = share.map((i, j) => ({
      form: morphs[i],
      gloss: glosses?.[i] ?? own?.[j],
      partOfSpeech: partsOfSpeech?.[i],
    }));
    const word: Word = { form: forms[w], morphs: isFailedParse(cells) ? [] : morphsOfCells(cells) };
    if (grouped && !own) word.gloss = grouped[w].join('');
    const isStranded =
      share.length === 0 &&
      !alignment?.byColumns &&
      [w - 1, w + 1].some((other) => hasAbsorbed(other, w));
    return { word, cells, share, isLocked: !glosses || isStranded };
  });
  return {
    bundle,
    words,
    anchor: morphLine,
    isSegmented: true,
    isMatched: Boolean(glosses ?? grouped),
  };
}

function lockProblems({ bundle, words, isMatched }: ReadBundle): Problem[] {
  const gaps = words.filter(
    ({ word, isLocked }) =>
      isLocked &&
      word.gloss === undefined &&
      (word.morphs.length === 0 || word.morphs.some(({ gloss }) => gloss === undefined)),
  );
  if (!isMatched || gaps.length === 0) return [];
  const names = gaps.map(({ word }) => `"${formatSegmentation(word.morphs) || word.form}"`);
  return [
    {
      code: 'misaligned-bundle',
      message: `The columns do not show where ${names.join(', ')} belongs, so it is left unglossed.`,
      remedy: `Align the lines, or put ${GAP} where a morph or gloss is missing.`,
      line: bundle.words.line,
    },
  ];
}

export function readRecord(record: SourceRecord, markers: Markers): ReadRecord {
  const joined = (marker?: string): string =>
    record.fields
      .flatMap((field) => (field.marker === marker ? textsOf(field.value) : []))
      .join(' ');
  const bundles = record.bundles.map((bundle) => readBundle(bundle, markers));
  const words = bundles.flatMap((bundle) => bundle.words.map(({ word }) => word));
  const sentence: Sentence = {
    text: words.map((word) => word.form).join(' '),
    words,
    line: record.fields[0].line,
  };
  const [id, translation] = [joined(markers.record), joined(markers.translation)];
  if (id) sentence.id = id;
  if (translation) sentence.translation = translation;
  applyGuessNote({ words }, joined(GUESS_MARKER));

  const problems = [...alignmentProblems(sentence), ...bundles.flatMap(lockProblems)];
  for (const { bundle, anchor } of bundles.filter(({ isMatched }) => !isMatched)) {
    const glossLine = lineIn(bundle, markers.gloss);
    sentence.unalignedGloss ??= joined(markers.gloss);
    problems.push({
      code: 'misaligned-sentence',
      message: `These ${textsOf(glossLine?.value ?? '').length} glosses do not line up with the ${textsOf(anchor).length} forms above them.`,
      remedy: `Align the lines, or give each morph one gloss, with ${GAP} where it has none.`,
      line: glossLine?.line,
    });
  }
  return { record, bundles, sentence, problems };
}
