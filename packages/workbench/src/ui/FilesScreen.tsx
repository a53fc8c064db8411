import { Button, Group, Modal, Progress, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { EXPORT_FORMATS } from '../app/downloads.js';
import type { Workbench } from '../app/workbench.js';
import { plural } from '../plural.js';
import { Brand } from './Brand.js';
import { ChooseButton, DropCard } from './DropCard.js';
import { useObserved } from './hooks.js';
import { ReadingOptions } from './ReadingOptions.js';

interface Question {
  text: string;
  yes: string;
  action: () => Promise<void>;
}

function TaskProgress({ workbench }: { workbench: Workbench }): ReactNode {
  const { task } = useObserved(workbench);
  return (
    task && (
      <Group className="task" wrap="nowrap">
        <Text size="sm">{task.label}…</Text>
        <Progress
          flex={1}
          aria-label={task.label}
          value={100 * (task.share ?? 1)}
          animated={task.share === undefined}
        />
        {task.canCancel && (
          <Button variant="subtle" size="xs" onClick={() => workbench.cancelTraining()}>
            Cancel
          </Button>
        )}
      </Group>
    )
  );
}

export function FilesScreen({ workbench }: { workbench: Workbench }): ReactNode {
  const { model, text, review, task, hasUnexported, readOptions } = useObserved(workbench);
  const [question, setQuestion] = useState<Question>();
  const isBusy = task !== undefined;

  const replacingText = (action: Question['action']): void => {
    const warning = `Your corrections to ${text?.name} have not been exported, and will be lost.`;
    if (hasUnexported) setQuestion({ text: warning, yes: 'Replace the text', action });
    else void action();
  };
  const takeCorpus = (files: File[]): void => {
    const isModel = files[0].name.endsWith('.glosskit');
    void (isModel ? workbench.loadModel(files[0]) : workbench.train(files));
  };
  const askToErase = (): void =>
    setQuestion({
      text: 'This removes the model, the text and your corrections from this browser.',
      yes: 'Erase',
      action: () => workbench.erase(),
    });
  const { format = '' } = text?.document ?? {};
  const kind = format === 'text' ? 'Plain text' : (EXPORT_FORMATS.get(format)?.label ?? format);

  return (
    <main className="files">
      <div className="files-column">
        <Brand />
        <h1>Gloss a new text the way you glossed the rest.</h1>
        <Text className="quiet lead">
          The workbench learns your segmentation and labels, fills in a new text, and shows where it
          is unsure. Your files never leave this computer.
        </Text>
        <div className="drop-cards">
          <DropCard
            step={1}
            title="Glossed corpus"
            hint="Drop FLEx, Toolbox, ELAN or shared-task files here to learn from them."
            choose="Choose a corpus"
            multiple
            loaded={model}
            onFiles={takeCorpus}
          >
            <ChooseButton
              label="Load a model"
              onFiles={([file]) => void workbench.loadModel(file)}
            />
            {model && (
              <Button variant="subtle" onClick={() => void workbench.exportModel()}>
                Save the model
              </Button>
            )}
          </DropCard>
          <DropCard
            step={2}
            title="New text"
            hint="Drop a text here, in one of those formats or as plain text with a sentence on each line."
            choose="Choose a text"
            loaded={
              text && {
                ...text,
                summary: `${kind}, ${plural(text.document.sentences.length, 'sentence')}`,
              }
            }
            onFiles={([file]) => replacingText(() => workbench.openText(file))}
          />
        </div>
        <TaskProgress workbench={workbench} />
        {!isBusy && (
          <Group className="task">
            {review && <Button onClick={() => workbench.show('review')}>Back to the text</Button>}
            {!model && !text && (
              <>
                <Button onClick={() => void workbench.trySample()}>Try the sample</Button>
                <Text size="sm" className="quiet">
                  A small Turkish corpus and a story, both written by a language model
                </Text>
              </>
            )}
            {(model ?? text) && (
              <Button variant="subtle" color="gray" ml="auto" onClick={askToErase}>
                Erase saved work
              </Button>
            )}
          </Group>
        )}
        <ReadingOptions
          options={readOptions}
          onChange={(options) => workbench.setReadOptions(options)}
        />
      </div>
      <Modal
        opened={question !== undefined}
        onClose={() => setQuestion(undefined)}
        title="Are you sure?"
        centered
      >
        <Text>{question?.text}</Text>
        <Group justify="end" mt="lg">
          <Button variant="default" data-autofocus onClick={() => setQuestion(undefined)}>
            Keep it
          </Button>
          <Button
            color="red"
            onClick={() => {
              void question?.action();
              setQuestion(undefined);
            }}
          >
            {question?.yes}
          </Button>
        </Group>
      </Modal>
    </main>
  );
}
