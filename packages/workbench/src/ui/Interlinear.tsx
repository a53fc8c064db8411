import { formatGloss, formatSegmentation, GAP } from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';
import { memo, useEffect, useRef, type ReactNode, type RefObject } from 'react';
import { VList, type VListHandle } from 'virtua';
import type { Review } from '../review/review.js';
import { isEditable, statusOf, type Status } from '../review/words.js';
import { Gloss } from './Gloss.js';
import { useObserved } from './hooks.js';

const CURRENT_WORD = 'current-word';
const MARKS: Partial<Record<Status, string>> = { doubtful: '?', reviewed: '✓' };

interface WordProps {
  word: Word;
  status: Status;
  isCurrent: boolean;
  onSelect?: () => void;
}

function WordView({ word, status, isCurrent, onSelect }: WordProps): ReactNode {
  const [segmentation, gloss] = [formatSegmentation(word.morphs), formatGloss(word)];
  const isBare = status === 'punctuation';
  return (
    <div
      className="word"
      id={isCurrent ? CURRENT_WORD : undefined}
      role={onSelect && 'option'}
      aria-selected={onSelect && isCurrent}
      aria-label={onSelect && `${word.form}, ${segmentation}, ${gloss}, ${status}`}
      data-status={status}
      onClick={onSelect}
    >
      <bdi className="form">{word.form}</bdi>
      <bdi className="morphs">{isBare ? '' : segmentation}</bdi>
      <Gloss text={isBare || gloss === GAP ? '' : gloss} />
      {MARKS[status] && <span className="mark">{MARKS[status]}</span>}
    </div>
  );
}

interface SentenceProps {
  review: Review;
  sentence: Sentence;
  index: number;
  doubtBelow: number;
  currentWord?: number;
}

const SentenceView = memo(function SentenceView(props: SentenceProps) {
  const { review, sentence, index, doubtBelow, currentWord } = props;
  return (
    <div
      className="sentence"
      role="group"
      aria-label={`Sentence ${index + 1}`}
      data-current={currentWord !== undefined || undefined}
    >
      <span className="number" title={sentence.id}>
        {index + 1}
      </span>
      <div className="words" dir={isRightToLeft(sentence.text) ? 'rtl' : 'ltr'}>
        {sentence.words.map((word, at) => (
          <WordView
            key={at}
            word={word}
            status={statusOf(word, doubtBelow)}
            isCurrent={at === currentWord}
            onSelect={
              isEditable(sentence, word)
                ? () => review.select({ sentence: index, word: at })
                : undefined
            }
          />
        ))}
      </div>
      {sentence.unalignedGloss !== undefined && (
        <p className="translation">
          <Gloss text={sentence.unalignedGloss} /> (These glosses do not line up with the words.
          Mend them in the file.)
        </p>
      )}
      {sentence.translation && (
        <p className="translation" dir="auto">
          ‘{sentence.translation}’
        </p>
      )}
    </div>
  );
});

function isRightToLeft(text: string): boolean {
  return /^\P{L}*[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Adlm}]/u.test(text);
}

interface Props {
  review: Review;
  /** The element that holds the focus while words are reviewed from the keyboard. */
  ref: RefObject<HTMLDivElement | null>;
}

/** The text. Only the sentences in view are in the page, so its length costs nothing. */
export function Interlinear({ review, ref }: Props): ReactNode {
  const { cursor, doubtBelow } = useObserved(review);
  const { shown } = useObserved(review.draft);
  const list = useRef<VListHandle>(null);

  useEffect(() => ref.current?.focus(), [ref]);
  useEffect(() => {
    if (!cursor) return;
    const word = (): HTMLElement | null => document.getElementById(CURRENT_WORD);
    const reveal = (): void => void word()?.scrollIntoView({ block: 'nearest' });
    if (word()) return reveal();
    list.current?.scrollToIndex(cursor.sentence, { align: 'center' });
    // The middle of a very long sentence may still be far from the word.
    const timer = setTimeout(reveal, 200);
    return () => clearTimeout(timer);
  }, [cursor]);

  return (
    <div
      className="interlinear"
      ref={ref}
      role="listbox"
      aria-label="Words of the text"
      aria-activedescendant={CURRENT_WORD}
      tabIndex={0}
    >
      <VList ref={list} data={shown} tabIndex={-1}>
        {(sentence, index) => (
          <SentenceView
            key={index}
            {...{ review, sentence, index, doubtBelow }}
            currentWord={cursor?.sentence === index ? cursor.word : undefined}
          />
        )}
      </VList>
    </div>
  );
}
