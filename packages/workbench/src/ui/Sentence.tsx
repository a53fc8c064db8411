import {
  isPunctuation,
  markMorphs,
  type Morph,
  type Sentence,
  type Word,
} from '@glosskit/igt-format';
import { cellsOf, hasOneCell, valueAt, type Cell } from '@glosskit/project';
import type { CSSProperties, ReactNode } from 'react';
import { Gloss } from './Gloss.js';

export function isRightToLeft(text: string): boolean {
  return /^\P{L}*[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Adlm}]/u.test(text);
}

/** Each morph with the marks that it is cited with: `ni-`, `ev`, `-ler`. */
export function citedForms(morphs: readonly Morph[]): string[] {
  return markMorphs(morphs).map(({ left, bare, right }, i) =>
    morphs[i].boundary === '<>' ? `<${bare}>` : left + bare + right,
  );
}

/** A word's morphs in columns, with a row for each line. */
export function Analysis({ word, lines }: { word: Word; lines: readonly string[] }): ReactNode {
  const { morphs } = word;
  const cellView = (cell: Cell): ReactNode => (
    <span
      key={cell.line + cell.place}
      className={hasOneCell(word, cell.line) ? 'whole' : undefined}
      data-line={cell.line}
      data-place={cell.place}
    >
      <Gloss text={valueAt(word, cell).text} />
    </span>
  );
  return (
    <span className="analysis" style={{ '--columns': morphs.length || 1 } as CSSProperties}>
      {morphs.length === 0 && <span className="whole" data-line="segmentation" />}
      {citedForms(morphs).map((form, i) => (
        <span key={i} className="morph" data-line="segmentation">
          {form}
        </span>
      ))}
      {lines.flatMap((line) => cellsOf(word, line).map(cellView))}
    </span>
  );
}

interface Props {
  sentence: Sentence;
  /** The indices of the words to point out. */
  matches?: readonly (number | undefined)[];
}

export function Translation({ sentence: { translation, unalignedGloss } }: Props): ReactNode {
  return (
    <>
      {unalignedGloss !== undefined && (
        <p className="translation misaligned">
          <Gloss text={unalignedGloss} />
        </p>
      )}
      {translation && (
        <p className="translation" data-line="translation">
          ‘<bdi>{translation}</bdi>’
        </p>
      )}
    </>
  );
}

/** A sentence to read, not to edit. */
export function Example({
  sentence,
  matches = [],
  lines = ['gloss'],
}: Props & { lines?: string[] }): ReactNode {
  return (
    <div className="example">
      <div className="words" dir={isRightToLeft(sentence.text) ? 'rtl' : 'ltr'}>
        {sentence.words.map((word, at) => (
          <span key={at} className="word" data-match={matches.includes(at) || undefined}>
            <span className="form">{word.form}</span>
            {!isPunctuation(word.form) && (word.morphs.length > 0 || word.gloss) && (
              <Analysis {...{ word, lines }} />
            )}
          </span>
        ))}
      </div>
      <Translation sentence={sentence} />
    </div>
  );
}
