import { Button, FileButton, Group, Spoiler, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';

const MOST_NOTES = 50;

interface Props {
  step: number;
  title: string;
  hint: string;
  /** The label of the button that opens the file chooser. */
  choose: string;
  multiple?: boolean;
  loaded?: { name: string; summary: string; notes: string[] };
  onFiles: (files: File[]) => void;
  children?: ReactNode;
}

export function DropCard(props: Props): ReactNode {
  const { step, title, hint, choose, multiple = false, loaded, onFiles, children } = props;
  const [isOver, setOver] = useState(false);
  const take = (files: File[]): void => {
    if (files.length > 0) onFiles(files);
  };
  return (
    <section
      className="drop-card"
      aria-label={title}
      data-over={isOver || undefined}
      data-loaded={loaded ? true : undefined}
      onDragOver={() => setOver(true)}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        setOver(false);
        take([...event.dataTransfer.files]);
      }}
    >
      <h2>
        <span className="step">{loaded ? '✓' : step}</span>
        {title}
      </h2>
      <div className="drop-body">
        {loaded && <Text fw={600}>{loaded.name}</Text>}
        <Text size="sm" className="quiet">
          {loaded?.summary ?? hint}
        </Text>
        {loaded && loaded.notes.length > 0 && (
          <Spoiler
            maxHeight={0}
            showLabel={`Notes on reading (${loaded.notes.length})`}
            hideLabel="Hide"
            fz="sm"
          >
            <ul>
              {loaded.notes.slice(0, MOST_NOTES).map((note, i) => (
                <li key={i}>{note}</li>
              ))}
            </ul>
          </Spoiler>
        )}
      </div>
      <Group gap="xs">
        <ChooseButton label={choose} multiple={multiple} onFiles={take} />
        {children}
      </Group>
    </section>
  );
}

export function ChooseButton(
  props: Pick<Props, 'multiple' | 'onFiles'> & { label: string },
): ReactNode {
  const { label, multiple, onFiles } = props;
  return (
    <FileButton
      multiple={multiple}
      // Cleared, so that the same file can be chosen again with other options.
      inputProps={{ onClick: (event) => (event.currentTarget.value = '') }}
      onChange={(chosen) => {
        const files = [chosen ?? []].flat();
        if (files.length > 0) onFiles(files);
      }}
    >
      {(open) => (
        <Button variant="default" {...open}>
          {label}
        </Button>
      )}
    </FileButton>
  );
}
