import { formatGloss, formatSegmentation, splitAtSpaces } from '@glosskit/igt-format';
import {
  isComplete,
  plural,
  sentenceLines,
  type Place,
  type SentenceLines,
} from '@glosskit/project';
import { Checkbox, Table, Textarea, TextInput } from '@mantine/core';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { usePage } from '../../app/page.js';
import { keyName } from '../commands.js';
import { Dialog } from '../Dialog.js';

const LABELS: Record<keyof SentenceLines, string> = {
  text: 'Transcription',
  segmentation: 'Morphs',
  gloss: 'Glosses',
  translation: 'Translation',
};

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (keyName(event.nativeEvent) !== 'Enter') return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

export function SentenceDialog({ at, isNew }: { at: number; isNew?: boolean }): ReactNode {
  const { texts } = usePage();
  const [lines, setLines] = useState<SentenceLines>(() =>
    isNew ? { text: '', translation: '' } : sentenceLines(texts.sentence(at)),
  );
  const names = (Object.keys(LABELS) as (keyof SentenceLines)[]).filter((name) => name in lines);
  const columns = [lines.segmentation || lines.text, lines.gloss ?? ''].map(splitAtSpaces);
  return (
    <Dialog
      title={isNew ? 'Add a sentence' : `Sentence ${at + 1}`}
      size="xl"
      action={isNew ? 'Add' : 'Change'}
      onSubmit={() => (isNew ? texts.addSentence(at, lines) : texts.mendSentence(at, lines))}
    >
      {names.map((name) => (
        <Textarea
          key={name}
          label={LABELS[name]}
          classNames={{ input: 'form' }}
          dir="auto"
          autosize
          value={lines[name]}
          onChange={(event) => setLines({ ...lines, [name]: event.target.value })}
          onKeyDown={submitOnEnter}
        />
      ))}
      {lines.gloss !== undefined && (
        <div className="scroll" tabIndex={0} role="group" aria-label="How the lines pair up">
          <Table withColumnBorders withTableBorder data={{ body: columns }} />
        </div>
      )}
      {!isNew && (
        <p className="quiet">Words keep their analyses, unless they become other words.</p>
      )}
    </Dialog>
  );
}

export function WordDialog({ at }: { at: Place }): ReactNode {
  const { texts } = usePage();
  const [form, setForm] = useState(() => texts.sentence(at.sentence).words[at.word].form);
  return (
    <Dialog
      title="Respell or split the word"
      size="md"
      action="Change"
      onSubmit={() => texts.respellWord(at, form)}
    >
      <TextInput
        label="Word"
        description="A space splits it, and its morphs are shared out."
        classNames={{ input: 'form' }}
        dir="auto"
        value={form}
        onChange={(event) => setForm(event.target.value)}
      />
    </Dialog>
  );
}

/** Offers the word's analysis to its other occurrences, those that a person has reviewed too. */
export function OccurrencesDialog(): ReactNode {
  const { review, workspace } = usePage();
  const [[word, groups]] = useState(() => [workspace.word, review.otherOccurrences()] as const);
  const [chosen, setChosen] = useState(
    groups.map(({ isInOpenText, analysis }) => isInOpenText && !analysis),
  );
  if (!word || !isComplete(word) || groups.length === 0) {
    return (
      <Dialog title="Other occurrences">
        <p>
          {groups.length > 0
            ? 'Gloss this word first.'
            : 'Every other occurrence has this analysis.'}
        </p>
      </Dialog>
    );
  }
  return (
    <Dialog
      title={`Change other occurrences of “${word.form}” to ${formatGloss(word)}?`}
      action="Change them"
      dismiss="Leave them"
      disabled={!chosen.includes(true)}
      onSubmit={() => review.applyToOthers((_, i) => chosen[i])}
    >
      {groups.map(({ analysis, isInOpenText, places }, i) => (
        <Checkbox
          key={i}
          checked={chosen[i]}
          onChange={(event) => setChosen(chosen.with(i, event.target.checked))}
          label={`${plural(places.length, 'place')} in ${isInOpenText ? 'this text' : 'other texts'}, ${
            analysis
              ? `reviewed as ${formatSegmentation(analysis.morphs)} ${formatGloss(analysis)}`
              : 'not reviewed yet'
          }`}
        />
      ))}
    </Dialog>
  );
}
