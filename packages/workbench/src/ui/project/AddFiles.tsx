import { itemsOf, type ProjectItem } from '@glosskit/project';
import { Button, FileButton, Group, Textarea, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import sampleText from '../../../../../fixtures/sample/raw.txt';
import sampleCorpus from '../../../../../fixtures/sample/train.txt';
import { useObserved, usePage, type Page } from '../../app/page.js';
import { describe } from '../../app/wording.js';
import { Dialog } from '../Dialog.js';
import { PassphraseDialog } from '../Privacy.js';
import { ReadingDialog } from './ReadingDialog.js';

const SAMPLE = [
  new File([sampleCorpus], 'turkish-corpus.txt'),
  new File([sampleText], 'turkish-story.txt'),
];

/** A passphrase is asked for when the first work of the person's own arrives. */
async function add(page: Page, adding: Promise<ProjectItem[]>): Promise<void> {
  const isSample = ({ name }: { name: string }): boolean => SAMPLE.some((own) => own.name === name);
  const isFirst = itemsOf(page.workspace.state.project).every(isSample);
  const items = await adding;
  page.showAdded(items);
  if (!isFirst || items.every(isSample)) return;
  if (page.keeper.state.needsPassphrase) page.show({ dialog: <PassphraseDialog /> });
}

export function addFiles(page: Page, files: File[]): void {
  if (files.length > 0) void page.attempt(() => add(page, page.intake.add(files)));
}

function PasteDialog(): ReactNode {
  const page = usePage();
  const [[name, content], setTyped] = useState(['New text', '']);
  return (
    <Dialog
      title="Paste a text"
      size="xl"
      action="Add"
      disabled={!name.trim() || !content.trim()}
      onSubmit={() => add(page, page.intake.paste(name.trim(), content))}
    >
      <TextInput
        label="Name"
        value={name}
        onChange={(event) => setTyped([event.target.value, content])}
      />
      <Textarea
        label="Text"
        description="One sentence on each line, with any translation after a tab. Glossed lines can be pasted too."
        classNames={{ input: 'form' }}
        dir="auto"
        rows={10}
        data-autofocus
        value={content}
        onChange={(event) => setTyped([name, event.target.value])}
      />
    </Dialog>
  );
}

/** The ways to add files, and the files that were refused. */
export function AddFiles({ isEmpty }: { isEmpty: boolean }): ReactNode {
  const page = usePage();
  const { intake, opens } = page;
  const { refusals } = useObserved(intake);
  return (
    <>
      {' '}
      <section className="card drop" aria-label="Add files" data-empty={isEmpty || undefined}>
        <p className="grow">
          <b>Drop texts, dictionaries, a model or a saved project here</b>
          <span className="quiet">
            FLEx, ELAN, Toolbox, CLDF, CoNLL-U, Excel, CSV, Word, LaTeX, LIFT or plain text
          </span>
        </p>
        <Group gap="xs">
          {/* The field is cleared, so that the same file can be chosen again. */}
          <FileButton
            multiple
            inputProps={{ onClick: (event) => (event.currentTarget.value = '') }}
            onChange={(files) => addFiles(page, files)}
          >
            {(props) => (
              <Button variant="filled" {...props}>
                Choose files
              </Button>
            )}
          </FileButton>
          <Button onClick={opens(<PasteDialog />)}>Paste a text</Button>
          {isEmpty && <Button onClick={() => addFiles(page, SAMPLE)}>Try the sample</Button>}
        </Group>
      </section>
      {refusals.map((refusal) => (
        <div key={refusal.problem.file} className="card item refusal" role="alert">
          <p className="grow">{describe(refusal.problem)}</p>
          {refusal.source &&
            (refusal.problem.option ?? refusal.problem.code !== 'unreadable-format') && (
              <Button size="compact-sm" onClick={opens(<ReadingDialog source={refusal.source} />)}>
                Reading options
              </Button>
            )}
          <Button size="compact-sm" onClick={() => intake.dismiss(refusal)}>
            Dismiss
          </Button>
        </div>
      ))}
    </>
  );
}
