import { OUTPUT_FORMAT_NAMES } from '@glosskit/igt-format/formats';
import { exportTexts, plural, type Export } from '@glosskit/project';
import { Button, Checkbox, NativeSelect } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { download, usePage } from '../../app/page.js';
import { formatName } from '../../app/wording.js';
import { Dialog } from '../Dialog.js';
import { Notes } from './ReadingDialog.js';

function Outcome({ file }: { file: Export }): ReactNode {
  return (
    <Dialog title={`Exported ${file.name}, with notes`}>
      <Notes problems={file.problems} />
      {file.originals.map((original) => (
        <Button key={original.name} onClick={() => download(original)}>
          Also save {original.name}: the original, with the edits that fit
        </Button>
      ))}
    </Dialog>
  );
}

/** Exports the text whose id is `only`, or else all. */
export function ExportDialog({ only }: { only?: string }): ReactNode {
  const page = usePage();
  const [[to, guesses], setChoice] = useState<[string, boolean]>(['', true]);
  const texts = page.workspace.state.project.texts.filter(({ id }) => id === (only ?? id));
  const submit = async (): Promise<void> => {
    const file = await exportTexts(page.workspace, texts, { to: to || undefined, guesses });
    download(file);
    page.workspace.say(`Exported ${file.name}.`);
    if (file.problems.length > 0) page.update({ dialog: <Outcome file={file} /> });
  };
  const formats = OUTPUT_FORMAT_NAMES.map((value) => ({ value, label: formatName(value) }));
  return (
    <Dialog
      title={`Export ${only ? texts[0].name : plural(texts.length, 'text')}`}
      size="md"
      action="Export"
      onSubmit={submit}
    >
      <NativeSelect
        label="Format"
        description="A text goes back into a copy of its own file. One that came with no place for glosses gets a format that opens here again."
        data={[{ value: '', label: 'Its own format' }, ...formats]}
        value={to}
        onChange={(event) => setChoice([event.target.value, guesses])}
      />
      <Checkbox
        label="Include the model’s guesses, marked as guesses"
        data-autofocus
        checked={guesses}
        onChange={(event) => setChoice([to, event.target.checked])}
      />
    </Dialog>
  );
}
