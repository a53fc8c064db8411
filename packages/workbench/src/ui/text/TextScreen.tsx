import { countDoubtful, linesOf, progressOf } from '@glosskit/project';
import { Button, Menu } from '@mantine/core';
import { memo, type ReactNode } from 'react';
import { useObserved, usePage } from '../../app/page.js';
import { count, lineName } from '../../app/wording.js';
import { CommandButton, CommandItems } from '../commands.js';
import { focusText, Interlinear } from './Interlinear.js';
import { SidePanel } from './SidePanel.js';

const THRESHOLDS = [0.5, 0.8, 0.9, 0.95, 0.99];

/** A menu that hands the keyboard back to the text. */
function TextMenu({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  const page = usePage();
  return (
    <Menu
      position="bottom-start"
      transitionProps={{ duration: 0 }}
      onClose={() => void (page.state.dialog ?? focusText())}
    >
      <Menu.Target>
        <Button px="sm" maw="min(16rem, 22vw)" rightSection={<span className="caret" />}>
          {label}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah="70vh" style={{ overflowY: 'auto' }}>
        {children}
      </Menu.Dropdown>
    </Menu>
  );
}

function Choice(props: { isOn: boolean; onClick: () => unknown; children: ReactNode }): ReactNode {
  const { isOn, ...rest } = props;
  return (
    <Menu.Item
      aria-current={isOn}
      leftSection={<span className="tick">{isOn && '✓'}</span>}
      {...rest}
    />
  );
}

function OpenText(): ReactNode {
  const { workspace } = usePage();
  useObserved(workspace);
  return <span className="clip">{workspace.text?.name}</span>;
}

function TextChoices(): ReactNode {
  const page = usePage();
  const { project, settings } = useObserved(page.workspace);
  return project.texts.map(({ id, name }) => (
    <Choice key={id} isOn={id === settings.openText} onClick={() => page.showText(id)}>
      {name}
    </Choice>
  ));
}

function ViewChoices(): ReactNode {
  const { workspace, review } = usePage();
  const { project, settings } = useObserved(workspace);
  const toggle = (line: string, isOn: boolean): unknown =>
    review.editor.leave() && workspace.configure({ lines: { ...settings.lines, [line]: isOn } });
  return (
    <>
      <Menu.Label>Lines</Menu.Label>
      {linesOf(project, settings)
        .slice(1)
        .map(({ line, isOn }) => (
          <Choice key={line} isOn={isOn} onClick={() => toggle(line, !isOn)}>
            {lineName(line)}
          </Choice>
        ))}
      <Menu.Label>Doubt a guess that is</Menu.Label>
      {THRESHOLDS.map((doubtBelow) => (
        <Choice
          key={doubtBelow}
          isOn={doubtBelow === settings.doubtBelow}
          onClick={() => workspace.configure({ doubtBelow })}
        >
          Less than {doubtBelow * 100}% sure
        </Choice>
      ))}
    </>
  );
}

function Tally(): ReactNode {
  const { workspace } = usePage();
  const { doubtBelow } = useObserved(workspace).settings;
  const doubtful = countDoubtful(useObserved(workspace.guesses).shown, doubtBelow);
  const { words, reviewed } = progressOf(workspace.text?.sentences ?? []);
  return (
    <div className="tally grow">
      <span className="clip">
        <b>{count(reviewed)}</b> of {count(words)} reviewed · <b>{count(doubtful)}</b> doubtful
      </span>
      <progress value={reviewed} max={words} aria-label="Reviewed words" />
    </div>
  );
}

const Toolbar = memo(function Toolbar() {
  return (
    <div className="bar tools">
      <TextMenu label={<OpenText />}>
        <TextChoices />
      </TextMenu>
      <Tally />
      <Button.Group>
        <CommandButton name="previous">‹</CommandButton>
        <CommandButton name="next" px="sm">
          Next doubtful
        </CommandButton>
      </Button.Group>
      <TextMenu label="Word">
        <CommandItems names={['gloss', 'segment', 'apply', 'elsewhere', 'respell', 'joinWords']} />
      </TextMenu>
      <TextMenu label="Sentence">
        <CommandItems
          names={['acceptSentence', 'mend', 'split', 'joinSentences', 'add', 'remove']}
        />
      </TextMenu>
      <TextMenu label="View">
        <ViewChoices />
      </TextMenu>
      <CommandButton name="export" px="sm">
        Export
      </CommandButton>
    </div>
  );
});

export function TextScreen(): ReactNode {
  const { openText } = useObserved(usePage().workspace).settings;
  return (
    <main className="text-screen">
      <Toolbar />
      <Interlinear key={openText} />
      <SidePanel />
    </main>
  );
}
