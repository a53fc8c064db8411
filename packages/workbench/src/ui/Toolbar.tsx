import { Button, Group, Menu, NativeSelect, Progress } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { EXPORT_FORMATS } from '../app/downloads.js';
import type { Workbench } from '../app/workbench.js';
import type { Review } from '../review/review.js';
import { statusCounter } from '../review/summaries.js';
import { Brand } from './Brand.js';
import { useObserved } from './hooks.js';

const THRESHOLDS = [0.5, 0.8, 0.9, 0.95, 0.99].map((share) => ({
  value: String(share),
  label: `Doubt below ${share * 100}%`,
}));

function ExportMenu({
  workbench,
  onClose,
}: {
  workbench: Workbench;
  onClose: () => void;
}): ReactNode {
  const { text, task } = useObserved(workbench);
  const own = text?.document.format ?? '';
  const item = (name: string): ReactNode => {
    const { label, marksGuesses } = EXPORT_FORMATS.get(name) ?? { label: name, marksGuesses: true };
    return (
      <Menu.Item
        key={name}
        rightSection={!marksGuesses && <span className="quiet hint">guesses unmarked</span>}
        onClick={() => void workbench.exportText(name)}
      >
        {label}
      </Menu.Item>
    );
  };
  return (
    <Menu position="bottom-end" shadow="md" width={300} returnFocus={false} onClose={onClose}>
      <Menu.Target>
        <Button loading={task !== undefined}>Export</Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>In the text’s own format</Menu.Label>
        {item(own)}
        <Menu.Item onClick={() => void workbench.exportText(own, { keepGuesses: false })}>
          Reviewed words only
        </Menu.Item>
        <Menu.Label>In another format</Menu.Label>
        {[...EXPORT_FORMATS.keys()].filter((name) => name !== own).map(item)}
        <Menu.Divider />
        <Menu.Item onClick={() => void workbench.exportModel()}>
          The model, with your corrections
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

interface Props {
  workbench: Workbench;
  review: Review;
  /** Hands the keyboard back to the text. */
  onDone: () => void;
}

export function Toolbar({ workbench, review, onDone }: Props): ReactNode {
  const { text } = useObserved(workbench);
  const { doubtBelow, canUndo, canRedo } = useObserved(review);
  const { shown } = useObserved(review.draft);
  const count = useMemo(() => statusCounter(doubtBelow), [doubtBelow]);
  const { reviewed, guessed, doubtful, unglossed } = useMemo(() => count(shown), [count, shown]);
  const total = reviewed + guessed + doubtful + unglossed;
  const button = (label: string, enabled: boolean, action: () => void): ReactNode => (
    <Button
      variant="default"
      disabled={!enabled}
      onClick={() => {
        action();
        onDone();
      }}
    >
      {label}
    </Button>
  );
  return (
    <header className="toolbar">
      <Brand />
      <Button variant="default" onClick={() => workbench.show('files')}>
        Files
      </Button>
      <span className="file-name">{text?.name}</span>
      <div className="tally">
        <span>
          <b>{reviewed.toLocaleString('en')}</b> of {total.toLocaleString('en')} reviewed ·{' '}
          <b>{doubtful.toLocaleString('en')}</b> doubtful
        </span>
        <Progress.Root size="sm" aria-hidden>
          <Progress.Section value={(100 * reviewed) / (total || 1)} />
          <Progress.Section value={(100 * doubtful) / (total || 1)} color="orange.4" />
        </Progress.Root>
      </div>
      <Group gap="xs" ml="auto">
        <NativeSelect
          aria-label="Doubt threshold"
          data={THRESHOLDS}
          value={String(doubtBelow)}
          onChange={(event) => review.setDoubtBelow(Number(event.target.value))}
        />
        {button('Next doubtful', doubtful > 0, () => review.moveToDoubtful(1))}
        <Button.Group>
          {button('Undo', canUndo, () => review.undo())}
          {button('Redo', canRedo, () => review.redo())}
        </Button.Group>
        <ExportMenu workbench={workbench} onClose={onDone} />
      </Group>
    </header>
  );
}
