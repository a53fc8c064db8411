import { cellsOf, draftText, hasOneCell, isSameCell, valueAt } from '@glosskit/project';
import type { Cell, WordDraft } from '@glosskit/project';
import { Fragment, useLayoutEffect, useRef } from 'react';
import type { CSSProperties, KeyboardEvent, ReactNode } from 'react';
import { useObserved, usePage } from '../../app/page.js';
import { describe, lineName } from '../../app/wording.js';
import { keyName, run } from '../commands.js';
import { Gloss } from '../Gloss.js';
import { citedForms } from '../Sentence.js';

const [OFFERS, REFUSAL] = ['offered-glosses', 'refusal'];

function Field({
  cell,
  draft,
  offers,
}: {
  cell: Cell;
  draft: WordDraft;
  offers: string[];
}): ReactNode {
  const page = usePage();
  const { review } = page;
  const { word, typing, isRefused } = draft;
  const [text, isActive] = [draftText(draft, cell), isSameCell(cell, draft.cell)];
  const isWhole = hasOneCell(word, cell.line);
  const [isOffering, offered] = [isActive && offers.length > 0, offers.indexOf(text)];
  const input = useRef<HTMLInputElement>(null);

  // A guess may arrive in the cell after the keyboard does, and typing must replace it.
  useLayoutEffect(() => {
    if (isActive) input.current?.focus({ preventScroll: true });
    if (isActive && !typing) input.current?.select();
  }, [isActive, text, isRefused]);

  const offer = (step: number): unknown =>
    isOffering &&
    review.editor.complete(offers.at(Math.max(offered + step, -1) % offers.length) ?? text);
  const keys: Record<string, (() => unknown) | undefined> = {
    Enter: () => review.confirm(),
    'Shift+Enter': () => run(page, 'apply'),
    Tab: () => review.moveCell(1),
    'Shift+Tab': () => review.moveCell(-1),
    Escape: () => review.editor.cancel(),
    '↓': () => offer(1),
    '↑': () => offer(-1),
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = keys[keyName(event.nativeEvent)];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    void page.attempt(action);
  };
  return (
    <span className={isWhole ? 'field whole' : 'field'} data-text={text} data-line={cell.line}>
      <input
        ref={input}
        dir="auto"
        size={1}
        spellCheck={false}
        autoComplete="off"
        autoCapitalize="off"
        aria-label={lineName(cell.line) + (isWhole ? '' : ` of ${word.morphs[cell.place].form}`)}
        aria-invalid={isActive && isRefused}
        aria-describedby={isActive && isRefused ? REFUSAL : undefined}
        aria-controls={isOffering ? OFFERS : undefined}
        aria-activedescendant={isOffering && offered >= 0 ? OFFERS + offered : undefined}
        data-active={isActive || undefined}
        data-guess={(!(isActive && typing) && valueAt(word, cell).isGuess) || undefined}
        value={text}
        onChange={(event) => review.editor.type(event.target.value)}
        onMouseDown={(event) => review.editor.focus(cell) || event.preventDefault()}
        onFocus={() => review.editor.focus(cell)}
        onKeyDown={onKeyDown}
      />
      {isOffering && (
        <ul className="offers" id={OFFERS} role="listbox" aria-label="Offered glosses">
          {offers.map((gloss, i) => (
            <li
              key={gloss}
              id={OFFERS + i}
              role="option"
              aria-selected={i === offered}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => review.editor.complete(gloss, { isChosen: true })}
            >
              <Gloss text={gloss} />
            </li>
          ))}
        </ul>
      )}
    </span>
  );
}

/** Stands in the word's place, with a field for each morph on each line. */
export function WordEditor({ id }: { id: string }): ReactNode {
  const { review, workspace } = usePage();
  const { draft, completions } = useObserved(review.editor);
  if (!draft) return undefined;
  const { word, problem, isRefused } = draft;
  return (
    <div
      className="editor"
      id={id}
      role="group"
      aria-label={`Editing ${word.form}`}
      style={{ '--columns': word.morphs.length || 1 } as CSSProperties}
    >
      <span className="form whole">{word.form}</span>
      {['segmentation', ...workspace.lines].map((line) => (
        <Fragment key={line}>
          {line === 'gloss' &&
            word.morphs.length > 1 && [
              <span key="" className="name" />,
              ...citedForms(word.morphs).map((form, i) => (
                <span key={i} className="morph">
                  {form}
                </span>
              )),
            ]}
          <span className="name">{lineName(line)}</span>
          {cellsOf(word, line).map((cell) => (
            <Field key={cell.place} {...{ cell, draft }} offers={completions} />
          ))}
        </Fragment>
      ))}
      {problem && isRefused && (
        <p className="fault" id={REFUSAL} role="alert">
          {describe(problem)}
        </p>
      )}
    </div>
  );
}
