import { itemsOf, plural } from '@glosskit/project';
import { Button, Notification } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { memo, useSyncExternalStore, type MouseEvent, type ReactNode } from 'react';
import { SCREENS, useObserved, usePage, type Screen } from '../app/page.js';
import { count, describe } from '../app/wording.js';
import { Brand } from './Brand.js';
import { CommandButton, handleKey } from './commands.js';
import { CheckScreen } from './corpus/CheckScreen.js';
import { LexiconScreen } from './corpus/LexiconScreen.js';
import { SearchScreen } from './corpus/SearchScreen.js';
import { PassphraseDialog } from './Privacy.js';
import { addFiles } from './project/AddFiles.js';
import { ProjectScreen } from './project/ProjectScreen.js';
import { TextScreen } from './text/TextScreen.js';

const VIEWS: Record<Screen, () => ReactNode> = {
  Project: ProjectScreen,
  Text: TextScreen,
  Search: SearchScreen,
  Lexicon: LexiconScreen,
  Check: CheckScreen,
};

/** Each screen follows the state that it needs, and is not drawn again with the frame. */
const View = memo(function View({ screen }: { screen: Screen }) {
  const Own = VIEWS[screen];
  return <Own />;
});

/** A clicked button leaves the keyboard where it was, in the text or in a cell. */
function keepFocus(event: MouseEvent): void {
  if ((event.target as Element).closest('button')) event.preventDefault();
}

const NO_STORE = { isSaving: false, hasFailed: true };

function Status(): ReactNode {
  const page = usePage();
  const { workspace, keeper, intake, review } = page;
  const { message, project } = useObserved(workspace);
  const { training, problem: untrained } = useObserved(workspace.tutor);
  const { waiting, problem = untrained } = useObserved(workspace.guesses);
  const { reading } = useObserved(intake);
  const { needsPassphrase } = useObserved(keeper);
  const { store } = workspace;
  const { isSaving, hasFailed } = useSyncExternalStore(
    store?.subscribe ?? workspace.subscribe,
    () => store?.state ?? NO_STORE,
  );
  useWindowEvent('beforeunload', (event) => {
    const isAtRisk = (isSaving || hasFailed || needsPassphrase) && workspace.unfiled.length > 0;
    if (isAtRisk || review.editor.state.draft?.typing) event.preventDefault();
  });
  const hasWork = itemsOf(project).length > 0;
  const activity =
    (reading && `Reading ${reading}`) ||
    (training &&
      `${training.stage} ${Math.round((100 * training.done) / (training.total || 1))}%`) ||
    (waiting > 0 && `Glossing, ${count(waiting)} to go`) ||
    (isSaving && 'Saving') ||
    (hasWork && !hasFailed && (needsPassphrase ? 'Kept in this tab' : 'Kept in this browser'));
  return (
    <footer>
      {hasFailed && (
        <p className="banner" role="alert">
          This browser is not keeping your work. Save the project before you close or reload the
          page.
        </p>
      )}
      {problem && (
        <p className="banner" role="alert">
          The model has stopped. {describe(problem)}
        </p>
      )}
      {hasWork && needsPassphrase && !hasFailed && (
        <p className="banner">
          Without a passphrase, this work is kept only until you close the tab.
          <Button size="compact-sm" onClick={page.opens(<PassphraseDialog />)}>
            Choose a passphrase
          </Button>
        </p>
      )}
      <div className="bar status">
        <CommandButton name="help" size="compact-xs">
          Keys
        </CommandButton>
        <span className="grow clip" role="status">
          {message}
        </span>
        <span className="activity quiet">{activity}</span>
      </div>
    </footer>
  );
}

export function Shell(): ReactNode {
  const page = usePage();
  const { workspace } = page;
  const { screen: wanted, dialog, problem } = useObserved(page);
  const { project, canUndo, canRedo } = useObserved(workspace);
  const hasTexts = project.texts.length > 0;
  const screen = hasTexts && (wanted !== 'Text' || workspace.text) ? wanted : 'Project';
  const unfiled = workspace.unfiled.length;
  useWindowEvent('keydown', (event) => handleKey(event, page));
  useWindowEvent('drop', (event) => addFiles(page, [...(event.dataTransfer?.files ?? [])]));
  const go = (to: Screen): void =>
    to === 'Text'
      ? page.showText((workspace.text ?? project.texts[0]).id)
      : page.show({ screen: to });
  return (
    <div className="page" onMouseDown={keepFocus}>
      <header className="bar top">
        <Brand />
        <nav className="tabs grow" aria-label="Screens">
          {SCREENS.map((name) => (
            <button
              key={name}
              aria-current={name === screen}
              disabled={!hasTexts && name !== 'Project'}
              onClick={() => go(name)}
            >
              {name}
            </button>
          ))}
        </nav>
        <Button.Group>
          <CommandButton name="undo" px="sm" disabled={!canUndo}>
            Undo
          </CommandButton>
          <CommandButton name="redo" px="sm" disabled={!canRedo}>
            Redo
          </CommandButton>
        </Button.Group>
        <CommandButton
          name="save"
          className="save"
          variant={unfiled ? 'filled' : 'default'}
          disabled={itemsOf(project).length === 0}
        >
          Save project
          <small>
            {unfiled
              ? `${plural(unfiled, 'text')} in no file yet`
              : hasTexts && 'All work is in files'}
          </small>
        </CommandButton>
      </header>
      <View screen={screen} />
      <Status />
      {dialog}
      {problem && (
        <Notification
          className="toast"
          color="red"
          withBorder
          closeButtonProps={{ 'aria-label': 'Dismiss' }}
          onClose={() => page.update({ problem: undefined })}
        >
          {describe(problem)}
        </Notification>
      )}
    </div>
  );
}
