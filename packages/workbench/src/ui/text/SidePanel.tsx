import { reviewQueue } from '@glosskit/glosser';
import type { Word } from '@glosskit/igt-format';
import { analysisKey, statusOf, supportingExamples } from '@glosskit/project';
import { Kbd } from '@mantine/core';
import { useThrottledValue, useWindowEvent } from '@mantine/hooks';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { useObserved, usePage } from '../../app/page.js';
import { percent } from '../../app/wording.js';
import { CommandButton, freeKey } from '../commands.js';
import { Gloss } from '../Gloss.js';
import { Analysis, Example } from '../Sentence.js';

const MOST_QUEUED = 40;
/** Holding an arrow key asks the model once, and the word itself is drawn first. */
const PAUSE_MILLISECONDS = 40;

const LABELS = {
  reviewed: '✓ Reviewed',
  doubtful: 'Doubtful',
  guessed: 'Guess',
  unglossed: 'Not glossed yet',
  punctuation: '',
};

function WordDetails({ word }: { word: Word }): ReactNode {
  const page = usePage();
  const { workspace, review } = page;
  const { trained } = useObserved(workspace.tutor);
  const [choices, setChoices] = useState<Word[]>();
  const [examples, setExamples] = useState<ReturnType<typeof supportingExamples>>();

  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(() => {
      const { cursor, state } = workspace;
      if (cursor) setExamples(supportingExamples(state.project, cursor, word));
      void review
        .choices()
        .catch(() => [])
        .then((own) => isCurrent && setChoices(own));
    }, PAUSE_MILLISECONDS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [word, trained]);
  useWindowEvent('keydown', (event) => {
    const choice = choices?.[Number(freeKey(event, page)) - 1];
    if (choice) review.pick(choice);
  });

  return (
    <>
      <section aria-label="Analyses" aria-busy={!choices}>
        {choices?.length === 0 && (
          <p className="quiet">
            The model has nothing to offer here yet. It learns from each word that you gloss.
          </p>
        )}
        {choices?.map((choice, rank) => (
          <button
            key={rank}
            className="row choice"
            aria-current={analysisKey(choice) === analysisKey(word)}
            onClick={() => review.pick(choice)}
          >
            <Kbd size="sm">{rank + 1}</Kbd>
            <span className="grow" dir="auto">
              <Analysis word={choice} lines={workspace.lines} />
            </span>
            <small className="quiet">{percent(choice.confidence ?? 0)}</small>
          </button>
        ))}
      </section>
      {choices && examples && (
        <section aria-label="Supporting examples">
          <h3>Supporting examples</h3>
          {examples.length === 0 && <p className="quiet">No other sentence has this analysis.</p>}
          {examples.map(({ place, sentence }, i) => (
            <button key={i} className="row" onClick={() => page.showText(place.text, place)}>
              <Example sentence={sentence} matches={[place.word]} />
            </button>
          ))}
        </section>
      )}
    </>
  );
}

function Queue(): ReactNode {
  const { workspace, review } = usePage();
  const shown = useThrottledValue(useObserved(workspace.guesses).shown, 500);
  const items = useMemo(() => reviewQueue(shown).slice(0, MOST_QUEUED), [shown]);
  return (
    <section aria-label="Most worth checking">
      <p className="quiet">
        {items.length > 0
          ? 'By their frequency and doubt, these words should hold the most errors.'
          : 'No guesses are left to check.'}
      </p>
      {items.map(({ form, gloss, occurrences }) => (
        <button key={form} className="row choice" onClick={() => review.select(occurrences[0])}>
          <bdi className="form">{form}</bdi>
          <span className="grow">
            <Gloss text={gloss} />
          </span>
          <small className="quiet">× {occurrences.length}</small>
        </button>
      ))}
    </section>
  );
}

/** Its heading and buttons have a fixed height and never scroll, so they stay under the mouse. */
export function SidePanel(): ReactNode {
  const { workspace } = usePage();
  const { settings } = useObserved(workspace);
  useObserved(workspace.guesses);
  const [isQueue, setQueue] = useState(false);
  const { word, cursor } = workspace;
  if (!word || !cursor) return <aside className="side" />;
  const status = statusOf(word, settings.doubtBelow);
  return (
    <aside className="side" aria-label="The selected word">
      <header>
        <h2 className="form grow clip" title={word.form}>
          <bdi>{word.form}</bdi>
        </h2>
        <span className="badge" data-status={status}>
          {LABELS[status]}
          {status !== 'reviewed' &&
            word.confidence !== undefined &&
            ` · ${percent(word.confidence)}`}
        </span>
      </header>
      <div className="actions">
        <CommandButton name="accept" variant="filled" px="xs">
          Accept
        </CommandButton>
        <CommandButton name="apply" px="xs">
          Apply to others
        </CommandButton>
        <CommandButton name="gloss" px="xs">
          Edit
        </CommandButton>
      </div>
      <div className="tabs">
        <button aria-current={!isQueue} onClick={() => setQueue(false)}>
          This word
        </button>
        <button aria-current={isQueue} onClick={() => setQueue(true)}>
          Most worth checking
        </button>
      </div>
      <div
        className="scroll"
        tabIndex={0}
        role="group"
        aria-label="Details"
        key={isQueue ? '' : `${cursor.text} ${cursor.sentence} ${cursor.word} ${word.form}`}
      >
        {isQueue ? <Queue /> : <WordDetails word={word} />}
      </div>
    </aside>
  );
}
