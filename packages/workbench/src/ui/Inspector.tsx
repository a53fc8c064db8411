import { formatGloss, formatSegmentation } from '@glosskit/igt-format';
import type { Analysis, Example, Word } from '@glosskit/igt-format';
import { Badge, Button, Group, Kbd, UnstyledButton } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { plural } from '../plural.js';
import type { Review } from '../review/review.js';
import { analysisKey, isComplete, statusOf } from '../review/words.js';
import type { Choices } from './choices.js';
import { Gloss } from './Gloss.js';
import type { Actions } from './shortcuts.js';

/** Never rounds up to certainty. */
const percent = (share: number): string =>
  share < 0.01 ? '<1%' : `${Math.min(99, Math.round(share * 100))}%`;

function StatusBadge({ word, doubtBelow }: { word: Word; doubtBelow: number }): ReactNode {
  const status = statusOf(word, doubtBelow);
  const sureness = word.confidence === undefined ? '' : ` · ${percent(word.confidence)} sure`;
  const [color, label] =
    status === 'reviewed'
      ? ['pine', '✓ Reviewed']
      : status === 'doubtful'
        ? ['orange', `Doubtful${sureness}`]
        : ['gray', word.morphs.length > 0 && sureness ? `Guess${sureness}` : 'Not glossed yet'];
  return (
    <Badge variant="light" size="lg" tt="none" fw={600} color={color}>
      {label}
    </Badge>
  );
}

function AnalysisRow(props: {
  analysis: Analysis;
  rank: number;
  isOwn: boolean;
  onPick: () => void;
}): ReactNode {
  const { analysis, rank, isOwn, onPick } = props;
  return (
    <UnstyledButton className="analysis" aria-current={isOwn} onClick={onPick}>
      <Kbd size="sm">{rank + 1}</Kbd>
      <span className="lines">
        <bdi className="morphs">{formatSegmentation(analysis.morphs)}</bdi>
        <Gloss text={formatGloss(analysis)} />
      </span>
      <span className="share">
        {percent(analysis.confidence)}
        <span className="bar">
          <span style={{ width: `${analysis.confidence * 100}%` }} />
        </span>
      </span>
    </UnstyledButton>
  );
}

function ExampleView({ example }: { example: Example }): ReactNode {
  const { text, form, segmentation, gloss, translation } = example;
  const pieces = text.split(/(\s+)/);
  const exact = pieces.indexOf(form);
  const at = exact >= 0 ? exact : pieces.findIndex((piece) => piece.includes(form));
  return (
    <li className="example">
      <p className="form" dir="auto">
        {pieces.map((piece, i) => (i === at ? <mark key={i}>{piece}</mark> : piece))}
      </p>
      <p>
        <bdi className="morphs">{segmentation}</bdi> <Gloss text={gloss} />
      </p>
      {translation && (
        <p className="quiet" dir="auto">
          ‘{translation}’
        </p>
      )}
    </li>
  );
}

interface Props {
  review: Review;
  word: Word;
  choices: Choices;
  actions: Actions;
  /** The form for retyping. */
  children: ReactNode;
}

export function Inspector({ review, word, choices, actions, children }: Props): ReactNode {
  const { analyses, examples } = choices;
  const { shown } = review.draft.state;
  const others = useMemo(() => review.otherOccurrences(word).length, [review, word, shown]);
  return (
    <div className="inspector">
      <header>
        <h2 className="form" dir="auto">
          {word.form}
        </h2>
        <StatusBadge word={word} doubtBelow={review.state.doubtBelow} />
      </header>
      <section aria-label="Analyses">
        {analyses.map((analysis, rank) => (
          <AnalysisRow
            key={rank}
            {...{ analysis, rank }}
            isOwn={analysisKey(analysis) === analysisKey(word)}
            onPick={() => actions.pick(rank)}
          />
        ))}
      </section>
      <Group gap="xs" grow preventGrowOverflow={false}>
        <Button disabled={!isComplete(word)} onClick={actions.accept}>
          Accept
        </Button>
        <Button
          variant="default"
          disabled={!isComplete(word) || others === 0}
          onClick={actions.applyEverywhere}
        >
          {others === 0 ? 'No other occurrences' : `Apply to ${plural(others, 'other')} too`}
        </Button>
      </Group>
      {children}
      <section aria-label="Supporting examples">
        <h3>Supporting examples</h3>
        {examples?.length === 0 && (
          <p className="quiet">No other glossed sentence has this analysis.</p>
        )}
        <ul>
          {examples?.map((example, i) => (
            <ExampleView key={i} example={example} />
          ))}
        </ul>
      </section>
    </div>
  );
}
