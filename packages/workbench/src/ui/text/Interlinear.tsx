import { formatGloss, formatSegmentation, type Sentence } from '@glosskit/igt-format';
import { linesInSentence, statusOf, type Status } from '@glosskit/project';
import { Button } from '@mantine/core';
import { memo, useEffect, useLayoutEffect, useRef, type MouseEvent, type ReactNode } from 'react';
import { VList, type VListHandle } from 'virtua';
import { useObserved, usePage } from '../../app/page.js';
import { Analysis, isRightToLeft, Translation } from '../Sentence.js';
import { SentenceDialog } from './dialogs.js';
import { WordEditor } from './WordEditor.js';

const CURRENT_WORD = 'current-word';
const MARKS: Partial<Record<Status, string>> = { doubtful: '?', reviewed: '✓' };

export const focusText = (): void =>
  document
    .querySelector<HTMLElement>('.editor [data-active], .interlinear:not(:has(.editor))')
    ?.focus();

interface Props {
  sentence: Sentence;
  index: number;
  doubtBelow: number;
  /** The lines that are on, one on each line of this string, which `memo` can compare. */
  shownLines: string;
  currentWord?: number;
  isEditing: boolean;
}

const SentenceView = memo(function SentenceView(props: Props) {
  const { sentence, index, doubtBelow, shownLines, currentWord, isEditing } = props;
  const page = usePage();
  const own = ['gloss', ...linesInSentence(sentence)];
  const lines = shownLines.split('\n').filter((line) => own.includes(line));
  const mend = (): void => page.show({ dialog: <SentenceDialog at={index} /> });
  /** The first click selects a word, and the next edits the cell under it. */
  const click = (word: number, { target }: MouseEvent): void => {
    const { line = 'gloss', place = 0 } =
      (target as Element).closest<HTMLElement>('[data-line]')?.dataset ?? {};
    if (word !== currentWord) page.review.select({ sentence: index, word });
    else void page.attempt(() => page.review.edit({ line, place: Number(place) }));
  };
  return (
    <div
      className="sentence"
      role="group"
      aria-label={`Sentence ${index + 1}`}
      data-current={currentWord !== undefined || undefined}
    >
      <span className="number" title={sentence.id}>
        {index + 1}
        <small className="clip">{sentence.speaker}</small>
      </span>
      <div className="words" dir={isRightToLeft(sentence.text) ? 'rtl' : 'ltr'}>
        {sentence.words.map((word, at) => {
          const [status, isCurrent] = [statusOf(word, doubtBelow), at === currentWord];
          if (status === 'punctuation')
            return (
              <span key={at} className="word form" data-status={status}>
                {word.form}
              </span>
            );
          if (isCurrent && isEditing) return <WordEditor key={at} id={CURRENT_WORD} />;
          return (
            <div
              key={at}
              className="word"
              id={isCurrent ? CURRENT_WORD : undefined}
              role="group"
              aria-label={`${word.form}, ${formatSegmentation(word.morphs)}, ${formatGloss(word)}, ${status}`}
              data-status={status}
              onClick={(event) => click(at, event)}
            >
              <span className="form">{word.form}</span>
              <Analysis {...{ word, lines }} />
              {MARKS[status] && <span className="mark">{MARKS[status]}</span>}
            </div>
          );
        })}
      </div>
      <div onDoubleClick={mend}>
        <Translation sentence={sentence} />
      </div>
      {sentence.unalignedGloss !== undefined && (
        <Button size="compact-sm" m="xs" tabIndex={-1} onClick={mend}>
          Repair: the glosses do not line up with the words
        </Button>
      )}
    </div>
  );
});

/** The text. Only the sentences in view are in the page, so its length costs nothing. */
export function Interlinear(): ReactNode {
  const page = usePage();
  const { workspace, review } = page;
  const { doubtBelow } = useObserved(workspace).settings;
  const { shown } = useObserved(workspace.guesses);
  const isEditing = useObserved(review.editor).draft !== undefined;
  const hasDialog = useObserved(page).dialog !== undefined;
  const { cursor } = workspace;
  const shownLines = workspace.lines.join('\n');
  const list = useRef<VListHandle>(null);
  const latest = useRef<number>(undefined);

  useLayoutEffect(() => void (hasDialog || focusText()), [isEditing, hasDialog]);
  useEffect(() => {
    if (!cursor) return;
    const reveal = (): void =>
      void document.getElementById(CURRENT_WORD)?.scrollIntoView({ block: 'nearest' });
    const isNear = Math.abs(cursor.sentence - (latest.current ?? Infinity)) <= 1;
    latest.current = cursor.sentence;
    if (isNear) return reveal();
    list.current?.scrollToIndex(cursor.sentence, { align: 'nearest' });
    // A jump lands only once the sentences on the way are measured.
    const timer = setTimeout(reveal, 150);
    return () => clearTimeout(timer);
  }, [cursor?.sentence, cursor?.word, isEditing]);

  return (
    <VList
      ref={list}
      className="interlinear"
      role="application"
      aria-label="Words of the text"
      aria-activedescendant={cursor && CURRENT_WORD}
      tabIndex={0}
      data={shown}
      keepMounted={cursor && [cursor.sentence]}
    >
      {(sentence, index) => (
        <SentenceView
          key={index}
          {...{ sentence, index, doubtBelow, shownLines }}
          currentWord={cursor?.sentence === index ? cursor.word : undefined}
          isEditing={isEditing && cursor?.sentence === index}
        />
      )}
    </VList>
  );
}
