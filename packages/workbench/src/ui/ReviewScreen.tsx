import { Tabs } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Workbench } from '../app/workbench.js';
import type { Review } from '../review/review.js';
import { isComplete } from '../review/words.js';
import { useChoices } from './choices.js';
import { useObserved } from './hooks.js';
import { Inspector } from './Inspector.js';
import { Interlinear } from './Interlinear.js';
import { Queue } from './Queue.js';
import { RetypeForm } from './RetypeForm.js';
import { handleKey, type Actions } from './shortcuts.js';
import { KeyHelp, StatusBar } from './StatusBar.js';
import { Toolbar } from './Toolbar.js';

export function ReviewScreen({
  workbench,
  review,
}: {
  workbench: Workbench;
  review: Review;
}): ReactNode {
  const { cursor } = useObserved(review);
  const choices = useChoices(review);
  const [tab, setTab] = useState<string | null>('word');
  const [isHelpOpen, setHelpOpen] = useState(false);
  const text = useRef<HTMLDivElement>(null);
  const inputs = {
    segmentation: useRef<HTMLInputElement>(null),
    gloss: useRef<HTMLInputElement>(null),
  };
  const { word } = review;
  const focusText = (): void => text.current?.focus();

  const actions: Actions = {
    accept() {
      if (review.accept()) focusText();
      else actions.retype('gloss');
    },
    pick(rank) {
      const analysis = choices.analyses.at(rank);
      if (analysis) review.analyse(analysis.morphs);
      focusText();
    },
    applyEverywhere() {
      if (!review.word || !isComplete(review.word)) return actions.retype('gloss');
      review.analyse(review.word.morphs, { everywhere: true });
      focusText();
    },
    retype(line) {
      // The field must exist before the next key arrives.
      flushSync(() => setTab('word'));
      inputs[line].current?.focus();
      inputs[line].current?.select();
    },
    showHelp: () => setHelpOpen(true),
  };
  useWindowEvent('keydown', (event) => handleKey(event, review, actions));

  return (
    <>
      <Toolbar workbench={workbench} review={review} onDone={focusText} />
      <main className="review">
        <Interlinear review={review} ref={text} />
        <Tabs className="side" value={tab} onChange={setTab} keepMounted={false}>
          <Tabs.List grow>
            <Tabs.Tab value="word">This word</Tabs.Tab>
            <Tabs.Tab value="queue">Most worth checking</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="word">
            {word && (
              <Inspector {...{ review, word, choices, actions }}>
                <RetypeForm
                  key={`${cursor?.sentence} ${cursor?.word}`}
                  {...{ review, word }}
                  segmentationRef={inputs.segmentation}
                  glossRef={inputs.gloss}
                  onDone={focusText}
                />
              </Inspector>
            )}
          </Tabs.Panel>
          <Tabs.Panel value="queue">
            <Queue
              review={review}
              onSelect={(place) => {
                review.select(place);
                setTab('word');
                focusText();
              }}
            />
          </Tabs.Panel>
        </Tabs>
      </main>
      <StatusBar workbench={workbench} review={review} />
      <KeyHelp opened={isHelpOpen} onClose={() => setHelpOpen(false)} />
    </>
  );
}
