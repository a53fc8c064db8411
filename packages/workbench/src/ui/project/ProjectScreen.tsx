import { exportModel, itemsOf, plural, type ProjectItem } from '@glosskit/project';
import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { download, useObserved, usePage } from '../../app/page.js';
import { Dialog } from '../Dialog.js';
import { PassphraseDialog } from '../Privacy.js';
import { AddFiles } from './AddFiles.js';
import { ExportDialog } from './ExportDialog.js';
import { ItemRow } from './ItemRow.js';

function CloseDialog(): ReactNode {
  const { workspace, update } = usePage();
  const { length } = workspace.unfiled;
  const close = (): void => {
    workspace.close();
    update({ checked: undefined, query: {} });
  };
  return (
    <Dialog
      title="Close the project?"
      size="md"
      action={length ? 'Close and lose that work' : 'Close the project'}
      onSubmit={close}
    >
      <p>It will be erased from this browser, and this cannot be undone.</p>
      {length > 0 && (
        <p className="fault">
          Work in {plural(length, 'text')} is in no file yet. Save the project first to keep it.
        </p>
      )}
    </Dialog>
  );
}

function Section({
  title,
  tools,
  children,
}: {
  title: string;
  tools?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="card" aria-label={title}>
      <Group gap="xs">
        <h2 className="grow">{title}</h2>
        {tools}
      </Group>
      {children}
    </section>
  );
}

function ModelSection(): ReactNode {
  const page = usePage();
  const { workspace } = page;
  const { model } = useObserved(workspace).project;
  const { training } = useObserved(workspace.tutor);
  const { hasModel } = workspace.tutor;
  const about = model
    ? 'This model was trained elsewhere, and learns from what you review. Remove it to train one on this project’s texts and dictionaries.'
    : hasModel || training
      ? 'It is made from the dictionaries and from every word that a person has reviewed, and keeps itself up to date.'
      : 'There is nothing to learn from yet. Add a glossed text or a dictionary, or gloss a few words.';
  return (
    <Section
      title="Model"
      tools={
        <>
          {!model && (
            <Button
              size="xs"
              disabled={!hasModel || !!training}
              onClick={() => workspace.tutor.trainAgain()}
            >
              Train again
            </Button>
          )}
          <Button
            size="xs"
            disabled={!hasModel}
            onClick={() => void page.attempt(async () => download(await exportModel(workspace)))}
          >
            Export the model
          </Button>
        </>
      }
    >
      {model && (
        <ul>
          <ItemRow item={model} />
        </ul>
      )}
      <p className="quiet">{about}</p>
      {training && <progress value={training.done} max={training.total} aria-label="Training" />}
    </Section>
  );
}

export function ProjectScreen(): ReactNode {
  const { workspace, keeper, opens } = usePage();
  const { project, settings } = useObserved(workspace);
  const isEmpty = itemsOf(project).length === 0;

  const list = (items: readonly ProjectItem[]): ReactNode => (
    <ul>
      {items.map((item) => (
        <ItemRow key={item.id} item={item} />
      ))}
    </ul>
  );
  return (
    <main className="scroll">
      <div className="sheet">
        {isEmpty ? (
          <div className="welcome">
            <h2>Gloss your texts with a model that learns from you</h2>
            <p className="quiet">
              Start from glossed texts, from a dictionary, or from nothing. Your language data never
              leaves this computer.
            </p>
          </div>
        ) : (
          <input
            className="project-name"
            aria-label="Project name"
            value={settings.name}
            onChange={(event) => workspace.configure({ name: event.target.value })}
          />
        )}
        <AddFiles isEmpty={isEmpty} />
        {project.texts.length > 0 && (
          <Section
            title="Texts"
            tools={
              <Button size="xs" onClick={opens(<ExportDialog />)}>
                Export all
              </Button>
            }
          >
            {list(project.texts)}
          </Section>
        )}
        {project.dictionaries.length > 0 && (
          <Section title="Dictionaries">{list(project.dictionaries)}</Section>
        )}
        {!isEmpty && <ModelSection />}
        {!isEmpty && (
          <Group gap="xs" justify="end">
            {keeper.isEncrypted && (
              <Button size="xs" onClick={opens(<PassphraseDialog />)}>
                Set the passphrase
              </Button>
            )}
            <Button size="xs" onClick={opens(<CloseDialog />)}>
              Close the project
            </Button>
          </Group>
        )}
      </div>
    </main>
  );
}
