import { reviewQueue } from '@glosskit/glosser';
import { UnstyledButton } from '@mantine/core';
import { useThrottledValue } from '@mantine/hooks';
import { useMemo, type ReactNode } from 'react';
import type { Place } from '../review/places.js';
import type { Review } from '../review/review.js';
import { Gloss } from './Gloss.js';
import { useObserved } from './hooks.js';

const MOST_ITEMS = 40;

export function Queue({
  review,
  onSelect,
}: {
  review: Review;
  onSelect: (place: Place) => void;
}): ReactNode {
  const shown = useThrottledValue(useObserved(review.draft).shown, 500);
  const items = useMemo(() => reviewQueue(shown).slice(0, MOST_ITEMS), [shown]);
  return (
    <div className="inspector queue">
      <p className="quiet">
        {items.length > 0
          ? 'Checking these words should mend the most errors, by their frequency and doubt.'
          : 'No guesses are left to check.'}
      </p>
      <div>
        {items.map(({ form, gloss, occurrences: [first], occurrences }) => (
          <UnstyledButton
            key={form}
            className="analysis"
            onClick={() => onSelect({ sentence: first.sentence, word: first.word })}
          >
            <span className="lines">
              <bdi className="form">{form}</bdi>
              <Gloss text={gloss} />
            </span>
            <span className="share">× {occurrences.length}</span>
          </UnstyledButton>
        ))}
      </div>
    </div>
  );
}
