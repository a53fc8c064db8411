import { isGrammatical } from '@glosskit/igt-format';
import type { ReactNode } from 'react';

/** A gloss with its grammatical labels set smaller, as small capitals are in print. */
export function Gloss({ text }: { text: string }): ReactNode {
  return (
    <bdi className="gloss">
      {text.split(/([-=~.<>])/).map((piece, i) =>
        isGrammatical(piece) ? (
          <span key={i} className="label">
            {piece}
          </span>
        ) : (
          piece
        ),
      )}
    </bdi>
  );
}
