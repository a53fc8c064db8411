import { formatGloss, formatSegmentation, GAP, LIMITS, type Word } from '@glosskit/igt-format';
import { TextInput } from '@mantine/core';
import { useState, type KeyboardEvent, type ReactNode, type Ref } from 'react';
import { retype } from '../review/retype.js';
import type { Review } from '../review/review.js';
import { isComplete } from '../review/words.js';

interface Props {
  review: Review;
  word: Word;
  segmentationRef: Ref<HTMLInputElement>;
  glossRef: Ref<HTMLInputElement>;
  onDone: () => void;
}

/** Browsers may send what is typed to a spelling service, so that is turned off. */
const PLAIN = {
  spellCheck: false,
  autoComplete: 'off',
  autoCapitalize: 'off',
  autoCorrect: 'off',
  dir: 'auto',
  maxLength: LIMITS.wordCharacters,
} as const;

export function RetypeForm({ review, word, segmentationRef, glossRef, onDone }: Props): ReactNode {
  // Once typing starts, a new guess must not change either line under the person's hands.
  const [typed, setTyped] = useState<{ word: Word; segmentation: string; gloss: string }>();
  const [error, setError] = useState<string>();
  const lines = typed ?? {
    word,
    segmentation: formatSegmentation(word.morphs) || word.form,
    gloss: formatGloss(word) === GAP ? '' : formatGloss(word),
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    // One Enter too many must not approve the segmentation of a word that is still unknown.
    if (event.key === 'Enter' && (typed ?? isComplete(word))) {
      const result = retype(lines.word, lines.segmentation, lines.gloss);
      if ('error' in result) return setError(result.error);
      review.analyse(result.morphs, { everywhere: event.shiftKey });
    }
    setTyped(undefined);
    setError(undefined);
    onDone();
  };

  return (
    <section className="retype" aria-label="Retype" onKeyDown={onKeyDown}>
      <h3>Retype</h3>
      <TextInput
        {...PLAIN}
        ref={segmentationRef}
        aria-label="Segmentation"
        classNames={{ input: 'morphs' }}
        value={lines.segmentation}
        onChange={(event) => setTyped({ ...lines, segmentation: event.target.value })}
      />
      <TextInput
        {...PLAIN}
        ref={glossRef}
        aria-label="Gloss"
        placeholder="Leave blank for the model’s guess"
        value={lines.gloss}
        error={error}
        onChange={(event) => setTyped({ ...lines, gloss: event.target.value })}
      />
      <p className="quiet hint">Enter applies it here, and Shift+Enter to every occurrence.</p>
    </section>
  );
}
